"""Whole statements from real pages, drawn at random for labelling.

    python -m bench.prose.statements INDEX

Prints what vetting lets through as new, refining or conflicting on every second page, at the
default confidence. The statements in `studied.txt` were used to find faults, and are left out.
`labels.tsv` holds the verdicts on the sample.
"""

import json
import lzma
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from bench.data import DATA
from bot.sites.opening import open_page
from core.documents.files import read_pages
from core.documents.model import Document, Page, RawPage
from core.errors import InputError
from core.kb import KnowledgeBase
from core.literals import describe_statement
from core.pipeline import draft
from core.readers import Guidance
from core.references.tiers import load_tiers
from core.suggestions.model import Candidate, Outcome, suggestion_id
from core.suggestions.vet import named_ids

SAMPLE = 200
STUDIED = Path(__file__).with_name("studied.txt")
ARTICLES = ("enwiki-pages-inferred-titles.xml.bz2", "enwiki-pages.xml.bz2", "itwiki-pages.xml.bz2")
REFERENCE_PAGES = ("wtr-pages", "more-reference-pages")


def pages() -> Iterator[tuple[str, RawPage]]:
    for name in ARTICLES:
        yield from (
            (f"{raw.page.site} articles", raw) for raw in read_pages(DATA / "wikipedia" / name)
        )
    for name in REFERENCE_PAGES:
        with lzma.open(DATA / "text" / "pages" / f"{name}.jsonl.xz") as stream:
            for record in map(json.loads, stream):
                page = Page(record["url"], url=record["url"])
                yield "reference pages", RawPage(page, "html", record["html"])


def described(candidate: Candidate, document: Document, kb: KnowledgeBase) -> str:
    labels = kb.labels(named_ids(candidate.item, candidate.statement), "en")
    statement = describe_statement(candidate.statement, labels, "en")
    subject = labels.get(candidate.item, candidate.item)
    return "\t".join([document.page.title, subject, statement, candidate.evidence.passage])


def main(index: str) -> None:
    tiers, found = load_tiers(), {}
    read: Counter[str] = Counter()
    new: Counter[str] = Counter()
    known: Counter[str] = Counter()
    with KnowledgeBase.open(index) as kb:
        for source, raw in islice(pages(), 1, None, 2):
            try:
                document = open_page(raw, kb, tiers)
                vetted = draft(document, kb, Guidance(("prose",))).vetted
            except InputError:
                continue
            read[source] += 1
            for key, entry in {
                suggestion_id(v.candidate.item, v.candidate.statement): v for v in vetted
            }.items():
                (known if entry.outcome is Outcome.REFERENCE else new)[source] += 1
                if entry.outcome is not Outcome.REFERENCE:
                    found[key] = described(entry.candidate, document, kb)
    for source, count in read.items():
        rates = f"{new[source] / count:.2f} new and {known[source] / count:.2f} known"
        print(f"{source}: {count} pages, {rates} statements a page", file=sys.stderr)
    fresh = sorted(found.keys() - set(STUDIED.read_text().split()))
    for key in random.Random(1).sample(fresh, min(SAMPLE, len(fresh))):
        print(key, found[key], sep="\t")


if __name__ == "__main__":
    main(sys.argv[1])
