"""Fits the classifiers to labelled sentences."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from core.documents.model import Span
from core.errors import InputError
from core.models import Trees, feature_matrix
from core.readers.prose.extractor import Extractor
from core.readers.prose.features import View
from core.readers.prose.labelled import Labelled
from core.readers.prose.model import (
    BROAD_SORTS,
    Evoked,
    Linear,
    Model,
    Weights,
    broad_sort,
    pairs,
    role_rows,
    statement_key,
)
from core.readers.prose.parts import Part
from core.readers.prose.patterns import Template

LEAST_EXAMPLES = 10  # sentences that make a statement; with fewer it is left to the rules
_FOLDS = 5
_C = 0.4
_SMALLEST_WEIGHT = 0.02

Rows = list[tuple[int, list[str], bool]]  # fold, features, label


class Example(NamedTuple):
    """A sentence with all its labelled occurrences of one frame."""

    view: View
    evoked: Evoked
    lines: list[Labelled]
    fold: int

    def fills(self, role: str, part: Part) -> bool:
        return any(_within(part, line.roles.get(role, ())) for line in self.lines)

    def states(self, template: Template, subject: Part, value: Part) -> bool:
        return any(
            _within(subject, line.roles.get(template.subject, ()))
            and _within(value, line.roles.get(template.value, ()))
            for line in self.lines
        )

    def has(self, template: Template) -> bool:
        return any(
            line.roles.get(template.subject) and line.roles.get(template.value)
            for line in self.lines
        )

    def settles(self, template: Template) -> bool:
        """Whether the labels say which pairs make a statement, if any."""
        sides = (template.subject, template.value)
        return self.has(template) or any(
            line.roles.get(role) == [] for line in self.lines for role in sides
        )


def _within(part: Part, spans: Iterable[Span]) -> bool:
    return any(start < part.end and part.start < end for start, end in spans)


def train(extractor: Extractor, labelled: Iterable[Labelled]) -> Model:
    """A model for the statements that have enough examples, both for and against."""
    examples = list(_examples(extractor, labelled))
    role_data, path_data = _linear_rows(examples)
    if not path_data:
        raise InputError(
            f"too little to learn from: a statement needs {LEAST_EXAMPLES} sentences that have "
            "a trigger and make it, and some phrases that do not"
        )

    def fit(without: int | None) -> Linear:
        roles = {key: _fit(rows, without) for key, rows in role_data.items()}
        return Linear(roles, {key: _fit(rows, without) for key, rows in path_data.items()})

    # The trees must learn how far to trust the linear scores of sentences that are new to them.
    held_out = [fit(fold) for fold in range(_FOLDS)]
    rows, labels = [], []
    for example in examples:
        for template in _templates(example, path_data):
            for pair in pairs(example.view, example.evoked, template, held_out[example.fold]):
                rows.append(pair.features)
                labels.append(example.states(template, pair.subject, pair.value))
    return Model(extractor.grammar.language, fit(None), _fit_trees(rows, labels))


def _examples(extractor: Extractor, labelled: Iterable[Labelled]) -> Iterator[Example]:
    texts: dict[str, dict[str, list[Labelled]]] = defaultdict(lambda: defaultdict(list))
    for line in labelled:
        frame = extractor.frames.get(line.frame)
        if not frame:
            raise InputError(f"there is no frame {line.frame!r}; name its file with --frames")
        if unknown := line.roles.keys() - frame.roles.keys():
            raise InputError(f"the frame {line.frame!r} has no role {min(unknown)!r}")
        texts[line.text][line.frame].append(line)
    for text, lines in texts.items():
        sentence = extractor.analyse(text)
        frames = extractor.evoke(sentence)
        view = View(sentence, [reading for evoked in frames for reading in evoked.readings])
        for evoked in frames:
            if evoked.frame.name in lines:
                yield Example(
                    view, evoked, lines[evoked.frame.name], zlib.crc32(text.encode()) % _FOLDS
                )


def _templates(example: Example, keys: Iterable[str]) -> list[Template]:
    frame = example.evoked.frame
    return [t for t in frame.statements if statement_key(frame, t) in keys and example.settles(t)]


def _linear_rows(examples: Sequence[Example]) -> tuple[dict[str, Rows], dict[str, Rows]]:
    counts = Counter(
        statement_key(e.evoked.frame, t)
        for e in examples
        for t in e.evoked.frame.statements
        if e.has(t)
    )
    learnable = {key for key, count in counts.items() if count >= LEAST_EXAMPLES}
    roles: dict[str, Rows] = defaultdict(list)
    paths: dict[str, Rows] = defaultdict(list)
    named: dict[Part, tuple[int, list[str], str]] = {}
    for example in examples:
        view, evoked, _, fold = example
        templates = _templates(example, learnable)
        needed = dict.fromkeys(role for t in templates for role in (t.subject, t.value))
        found = {role: role_rows(view, evoked, role) for role in needed}
        for role, rows in found.items():
            own = roles[f"{evoked.frame.name} {role}"]
            if any(role in line.roles for line in example.lines):
                own += [(fold, row, example.fills(role, part)) for part, row in rows.items()]
        if sort := broad_sort(evoked.frame.roles[role]):
            named.update(
                {
                    p: (fold, view.context(p), sort)
                    for p in rows
                    if p.tag == "name" and example.fills(role, p)
                }
            )
        for template in templates:
            paths[statement_key(evoked.frame, template)] += [
                (fold, view.of_pair(subject, value), example.states(template, subject, value))
                for subject in found[template.subject]
                for value in found[template.value]
                if subject.referent != value.referent
            ]
    for sort in BROAD_SORTS:
        roles[sort] = [(fold, row, own == sort) for fold, row, own in named.values()]
    return roles, {key: rows for key, rows in paths.items() if len({row[2] for row in rows}) == 2}


def _fit(rows: Rows, without: int | None) -> Weights:
    rows = [row for row in rows if row[0] != without]
    labels = [label for _, _, label in rows]
    if len(set(labels)) < 2:
        return {"bias": 2.0 if any(labels) else -2.0}
    columns: dict[str, int] = {}
    places = [columns.setdefault(name, len(columns)) for _, row, _ in rows for name in row]
    starts = np.cumsum([0, *(len(row) for _, row, _ in rows)], dtype=np.int32)
    matrix = csr_matrix((np.ones(len(places)), np.array(places, np.int32), starts))
    classifier = LogisticRegression(
        C=_C, solver="liblinear", fit_intercept=False, tol=0.003, random_state=0
    )
    weights = zip(columns, classifier.fit(matrix, labels).coef_[0].round(2).tolist(), strict=True)
    return {name: weight for name, weight in weights if abs(weight) >= _SMALLEST_WEIGHT}


def _fit_trees(rows: list[dict[str, float]], labels: list[bool]) -> Trees:
    if len(set(labels)) < 2:
        raise InputError(
            "too little to learn from: add sentences where a trigger makes no statement"
        )
    names = sorted({name for row in rows for name in row})
    classifier = HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=150,
        max_depth=6,
        max_leaf_nodes=24,
        max_bins=63,
        min_samples_leaf=min(40, max(2, len(rows) // 20)),
        max_features=0.3,
        l2_regularization=5,
        early_stopping=False,
        random_state=0,
    )
    return Trees.from_sklearn(classifier.fit(feature_matrix(rows, names), labels), names)
