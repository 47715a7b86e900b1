"""KnowledgeNet, cross-validated over its three folds: `python -m bench.prose.knowledgenet`.

With `--rules`, the rule-based classifier alone. With `--ship`, write the model of all three folds.
"""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bench import calibration
from bench.prose.corpora import (
    KNOWLEDGENET,
    Record,
    facts_of,
    labelled_knowledgenet,
    overlap,
    records,
    span,
)
from core.documents.model import Span
from core.readers.prose import grammar
from core.readers.prose.extractor import Extractor, load_extractor
from core.readers.prose.frames import Frames
from core.readers.prose.model import write_model
from core.readers.prose.training import train

FOLDS = (1, 2, 3)
NAMES = {pid: name for name, entry in KNOWLEDGENET.items() for pid in entry[3].split()}
THRESHOLDS = np.arange(0.05, 1, 0.005)


class Scored(NamedTuple):
    """A prediction and whether it is right, or a gold fact and the confidence it was found at."""

    fold: int
    property: str
    is_gold: bool
    right: bool
    confidence: float


def predictions(extractor: Extractor, text: str) -> Iterator[tuple[str, Span, Span, float]]:
    for fact in facts_of(text, extractor):
        if fact["property"] in NAMES:
            subject, value = span(fact["subject"]), span(fact["value"])
            ends = (value, subject) if fact["property"] == "P40" else (subject, value)
            yield NAMES[fact["property"]], *ends, fact["confidence"]


def score(extractor: Extractor, sentence: Record) -> Iterator[Scored]:
    found = [p for p in predictions(extractor, sentence["text"]) if p[0] in sentence["annotated"]]
    gold = [(f["property"], span(f["subject"]), span(f["object"])) for f in sentence["facts"]]

    def matches(one: Sequence, other: Sequence) -> bool:
        return one[0] == other[0] and overlap(one[1], other[1]) and overlap(one[2], other[2])

    for fact in found:
        yield Scored(sentence["fold"], fact[0], False, any(matches(fact, g) for g in gold), fact[3])
    for fact in gold:
        best = max((other[3] for other in found if matches(other, fact)), default=0)
        yield Scored(sentence["fold"], fact[0], True, True, best)


def counts(rows: Sequence[Scored], threshold: float) -> np.ndarray:
    """Right predictions, all predictions, gold facts found, all gold facts."""
    _, _, gold, right, confidence = map(np.array, zip(*rows, strict=True))
    kept = confidence >= threshold
    return np.array(
        [(kept & ~gold & right).sum(), (kept & ~gold).sum(), (kept & gold).sum(), gold.sum()]
    )


def measures(counted: np.ndarray) -> tuple[float, float, float]:
    precision, recall = counted[0] / max(counted[1], 1), counted[2] / max(counted[3], 1)
    return precision, recall, 2 * precision * recall / (precision + recall or 1)


def report(rows: list[Scored]) -> None:
    """Each fold's thresholds are chosen on the other two."""
    best_f1, precise = np.zeros(4), np.zeros(4)
    for fold in FOLDS:
        own, others = (
            [row for row in rows if (row.fold == fold) == same] for same in (True, False)
        )
        curve = {threshold: measures(counts(others, threshold)) for threshold in THRESHOLDS}
        best_f1 += counts(own, max(curve, key=lambda threshold: curve[threshold][2]))
        precise += counts(own, min((t for t in curve if curve[t][0] >= 0.95), default=1))
    print("best F1:       precision {:.3f}  recall {:.3f}  F1 {:.3f}".format(*measures(best_f1)))
    print("95% precision: precision {:.3f}  recall {:.3f}  F1 {:.3f}".format(*measures(precise)))
    for threshold in (0.02, 0.3, 0.4, 0.5, 0.8, 0.9):
        print("at {}: {:.3f} {:.3f} {:.3f}".format(threshold, *measures(counts(rows, threshold))))
    for name in KNOWLEDGENET:
        own = [row for row in rows if row.property == name]
        figures = (
            *measures(counts(own, 0.4)),
            *measures(counts(own, 0.8))[:2],
            measures(counts(own, 0.02))[1],
        )
        print(
            "{:22} at 0.4: {:.2f} {:.2f} {:.2f}  at 0.8: {:.2f} {:.2f}  reach {:.2f}".format(
                name, *figures
            )
        )
    judged = [(r.confidence, r.right) for r in rows if not r.is_gold and r.confidence >= 0.1]
    print(f"calibration error, from 0.1 up: {calibration.error(judged):.3f}")


def trained_on(sentences: list[Record]) -> Extractor:
    rules = load_extractor("en", rules_only=True)
    model = train(rules, labelled_knowledgenet(sentences))
    return Extractor(rules.grammar, Frames(rules.frames, rules.thresholds), model)


def main() -> None:
    sentences = records("facts/knowledgenet-train")
    if "--ship" in sys.argv:
        write_model(trained_on(sentences).models[0], grammar.DATA / "en.model.gz")
        return
    rows: list[Scored] = []
    for fold in FOLDS:
        others = [sentence for sentence in sentences if sentence["fold"] != fold]
        extractor = (
            load_extractor("en", rules_only=True) if "--rules" in sys.argv else trained_on(others)
        )
        rows += [row for s in sentences if s["fold"] == fold for row in score(extractor, s)]
    report(rows)


if __name__ == "__main__":
    main()
