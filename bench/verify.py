"""How well and how fast statements are verified: `python -m bench.verify`."""

import time
from collections import defaultdict
from collections.abc import Callable

import trafilatura
from sklearn.metrics import f1_score

from bench.verify_cases import Case, hard_negatives, index_of, wtr_cases
from core.documents.web import read_web_page
from core.references.verify import THRESHOLD, Verdict, verify

# Every fourth site, in the order of the SHA-256 of its name. See docs/verifying.md.
HELD_OUT = {
    "www.bailii.org",
    "indiancine.ma",
    "www.historyofparliamentonline.org",
    "www.thepeerage.com",
}


def verdicts(cases: list[Case]) -> list[Verdict]:
    """From HTML to verdict; a page is parsed again unless the case before had it."""
    found = []
    html, page = None, None
    with index_of(entity for case in cases for entity in case.entities) as kb:
        for case in cases:
            if page is None or case.html is not html:
                html, page = case.html, read_web_page(case.html, case.url)
            found.append(verify(page, case.item, case.statement, kb))
    return found


def report_quality(name: str, cases: list[Case]) -> None:
    truth = [case.supported for case in cases]
    found = verdicts(cases)
    said = [each.verdict == "supported" for each in found]
    right = sum(true and accepted for true, accepted in zip(truth, said, strict=True))
    refuted = sum(
        true and each.verdict == "refuted" for true, each in zip(truth, found, strict=True)
    )
    print(
        f"{name}: {len(cases)} statements, precision {right / sum(said):.3f},"
        f" recall {right / sum(truth):.3f}, macro F1 {f1_score(truth, said, average='macro'):.3f};"
        f" accepted {sum(said) - right} of {truth.count(False)} unsupported;"
        f" refuted {refuted} supported"
    )


def report_negatives(cases: list[Case]) -> None:
    negatives = [
        negative
        for case in cases
        if case.supported
        for negative in hard_negatives(
            case,
            read_web_page(case.html),
            [other.item for other in cases if other.site == case.site],
        )
    ]
    accepted = defaultdict(list)
    for case, found in zip(negatives, verdicts(negatives), strict=True):
        for kind in ("all hard negatives", case.kind):
            accepted[kind].append(found.verdict == "supported")
    for kind, said in accepted.items():
        print(f"  {kind}: accepted {sum(said)} of {len(said)} ({sum(said) / len(said):.1%})")


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def report_speed(cases: list[Case]) -> None:
    """One pass each, warmed up on other pages, so that no cache of a page's text helps."""
    warm_up = cases[::10]
    cases = [case for case in cases if all(case.url != other.url for other in warm_up)]
    times = []
    for job in (verdicts, lambda each: [trafilatura.extract(c.html, fast=True) for c in each]):
        job(warm_up)
        times.append(cpu_seconds(lambda job=job: job(cases)) / len(cases) * 1000)
    print(
        f"ms a page: verify {times[0]:.1f}, trafilatura {times[1]:.1f} ({times[0] / times[1]:.2f}x)"
    )


def main() -> None:
    cases = wtr_cases()
    report_speed(cases)
    print(f"threshold {THRESHOLD}")
    for name, chosen in (
        ("held-out sites", [case for case in cases if case.site in HELD_OUT]),
        ("other sites", [case for case in cases if case.site not in HELD_OUT]),
        ("all sites", cases),
    ):
        report_quality(name, chosen)
        report_negatives(chosen)


if __name__ == "__main__":
    main()
