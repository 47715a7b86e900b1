"""Fit the verifier's model: `python -m bench.verify_train INDEX`.

The index supplies the properties' labels and aliases. WTR is not read.
"""

import sys
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from bench.verify_cases import Case, index_of
from bench.verify_corpora import corpus_cases
from bench.verify_pages import made_up_cases
from core.documents.web import read_web_page
from core.kb import KnowledgeBase
from core.models import Features, Trees, feature_matrix
from core.references.verify import THRESHOLD
from core.references.verify.model import MODEL_FILE
from core.references.verify.verdict import read_statement

_ROUNDS = 2
_FOLDS = 5
# These can only count against a reading, whatever chance suggests in a small sample.
_DOUBTS = frozenset(
    """by_dateline by_noun by_related_topic
    by_weak_topic circa cue_in_name in_listing in_longer_name
    named_together names_before_subject names_to_cue names_to_subject new_clause no_unit not_placed
    other_clause part_label placed_after_name rival_cue subject_after_cue
    subject_is_object words_to_cue words_to_subject""".split()  # noqa: SIM905
)


class Example(NamedTuple):
    source: str
    fold: int
    readings: list[Features]
    is_true: bool


def examples_of(cases: Iterable[Case], properties: KnowledgeBase) -> list[Example]:
    """The cases that have a reading; the others are "unknown" whatever the model says."""
    read = lru_cache(1)(read_web_page)
    examples = []
    for case in cases:
        known = properties.entities([case.statement.property]).values()
        with index_of([*case.entities, *known]) as kb:
            readings = read_statement(read(case.html), case.item, case.statement, kb)
        if features := [reading.features for reading in readings if reading.found.agrees]:
            fold = zlib.crc32(case.html) % _FOLDS
            examples.append(Example(case.site, fold, features, case.supported))
    return examples


def fit(examples: list[Example]) -> Trees:
    """A label says that some reading is right, so fit each case's best one, and choose again."""
    names = sorted({name for example in examples for each in example.readings for name in each})
    classifier = HistGradientBoostingClassifier(
        max_iter=150,
        max_depth=3,
        min_samples_leaf=40,
        l2_regularization=5,
        monotonic_cst=[-(name in _DOUBTS) for name in names],
        early_stopping=False,
    )
    matrix = feature_matrix([each for example in examples for each in example.readings], names)
    starts = np.cumsum([0, *(len(example.readings) for example in examples)])
    scores = -matrix[:, [name in _DOUBTS for name in names]].sum(axis=1)
    for _ in range(_ROUNDS):
        best = [start + scores[start:end].argmax() for start, end in pairwise(starts)]
        classifier.fit(matrix[best], [example.is_true for example in examples])
        scores = classifier.decision_function(matrix)
    return Trees.from_sklearn(classifier, names)


def report(examples: list[Example]) -> None:
    """Calibration and precision on folds that the model did not see."""
    models = [fit([e for e in examples if e.fold != fold]) for fold in range(_FOLDS)]
    scores = np.array([max(models[e.fold].probabilities(e.readings)) for e in examples])
    truth = np.array([example.is_true for example in examples])
    sources = np.array([example.source for example in examples])
    for source in dict.fromkeys(sources):
        accepted = truth[(sources == source) & (scores >= THRESHOLD)]
        print(f"{source}: {len(accepted)} accepted, {accepted.mean():.3f} of them right")
    for low in np.arange(0, 1, 0.2):
        chosen = (scores >= low) & (scores < low + 0.2) & (sources != "made up")
        stated, right = scores[chosen].mean(), truth[chosen].mean()
        print(f"real text, stated {stated:.2f}: right {right:.2f} of {chosen.sum()}")


def main(index: str) -> None:
    with KnowledgeBase.open(index) as properties:
        examples = examples_of(chain(made_up_cases(), corpus_cases()), properties)
    report(examples)
    Path(str(MODEL_FILE)).write_bytes(msgspec.json.encode(fit(examples)) + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
