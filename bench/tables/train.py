"""Train the tables reader's model on every labelled table: `python -m bench.tables.train`.

Run `bench.tables.count` first if the kinds, the wording or the dumps have changed.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TypeVar

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from bench.tables import corpus
from bench.tables.altering import alter
from bench.tables.count import save
from bench.tables.scorer import class_credit, node_key
from core.lexicon.statistics import Shares
from core.models import Trees, feature_matrix
from core.readers.tables.description import Column, Node
from core.readers.tables.learned.evidence import Evidence
from core.readers.tables.learned.memory import TOTAL, Cues, cue_keys
from core.readers.tables.learned.model import MODEL, Model, score, second_look
from core.readers.tables.learned.qualifiers import (
    candidate_qualifiers,
    qualifier_cues,
    qualifier_nodes,
)
from core.readers.tables.learned.relations import candidate_statements, distant_cues, labelled_cues
from core.readers.tables.learned.types import ANY_COLUMN, candidate_types, type_cues
from core.readers.tables.matches import Qualifier, Triple
from core.readers.tables.shapes import is_relation
from core.wikibase import EntityId

K = TypeVar("K")

MEMORY_FOLDS = 9  # a case's features never draw on its own group
MODEL_FOLDS = 3  # nor do the scores that the next model is trained on
WEIGHTS = {
    "250WT, slice": 1.0,
    "250WT, union": 0.5,
    "250WT, no links": 0.5,
    "unlabelled": 0.6,
    "unlabelled, no links": 0.3,
    "pages": 0.6,
    "hard pages": 0.5,
    "altered": 0.25,
}
# More of these never makes a candidate less likely, or more likely. This keeps a model that was
# trained on thin entities sound on full ones.
RISING = (
    "match rows", "match possible", "match distinct", "match precision", "name ", "usage ",
    "labelled ", "distant ", "first", "lead ", "class stated", "class described", "class named",
    "class covers", "statement",
)  # fmt: skip
FALLING = (
    "match differing",
    "match deficit",
    "match breadth",
    "match contradiction",
    "rival name",
    "rival statement",
    "range distance",
)

Sample = tuple[Shares, float, float]  # features, target, weight


class Case:
    """An example with its evidence, and its gold in terms of the evidence's nodes."""

    def __init__(self, example: corpus.Example) -> None:
        self.example = example
        self.evidence = Evidence(example.table, corpus.index(example.index))
        self.part = zlib.crc32(example.group.encode()) % MEMORY_FOLDS

    @cached_property
    def statements(self) -> dict[Triple, set[Qualifier]]:
        """The statements of any acceptable description."""
        nodes: dict[object, Node] = {
            node.index if isinstance(node, Column) else node.value.id: node
            for node in self.evidence.profiles
            if isinstance(node, Column) or isinstance(node.value, EntityId)
        }
        found: dict[Triple, set[Qualifier]] = defaultdict(set)
        for gold in self.example.golds:
            for statement in gold["statements"]:
                subject, value = (
                    nodes.get(node_key(statement[end])) for end in ("subject", "value")
                )
                qualifiers = [
                    (key, nodes.get(node_key(node))) for key, node in statement["qualifiers"]
                ]
                if subject and value:
                    found[subject, statement["property"], value] |= {q for q in qualifiers if q[1]}
        return dict(found)

    @cached_property
    def types(self) -> dict[int, set[str]]:
        found: dict[int, set[str]] = defaultdict(set)
        for gold in self.example.golds:
            for column, class_id in gold["types"].items():
                found[int(column)].add(class_id)
        return dict(found)

    def credit(self, column: int, class_id: str) -> float:
        kb = corpus.index("slice")
        return max(
            (class_credit(kb, class_id, gold) for gold in self.types.get(column, ())), default=0
        )

    @cached_property
    def lessons(self) -> list[tuple[list[str], Sequence[str]]]:
        """Cues, each with the labels that they went with in this table."""
        if self.example.source == "altered":
            return []
        labelled = self._labelled() if self.example.golds else ()
        return [(cue_keys(cues), labels) for cues, labels in (*self._distant(), *labelled)]

    def _distant(self) -> Iterator[tuple[Cues, Sequence[str]]]:
        """A pair teaches the property that Wikidata confirms in most of its rows."""
        evidence = self.evidence
        for subject, value in evidence.pairs():
            found = evidence.found.get((subject.node, value.node), ())
            stated = Counter({t[1]: len(evidence.matches.stated.get(t, ())) for t in found})
            for property_id, rows in stated.most_common(1):
                if rows >= max(3, len(evidence.rows) / 5) and subject.kind != value.kind:
                    yield distant_cues(subject, value), [property_id]

    def _labelled(self) -> Iterator[tuple[Cues, Sequence[str]]]:
        evidence = self.evidence
        for subject, value in evidence.pairs():
            labels = [p for s, p, v in self.statements if (s, v) == (subject.node, value.node)]
            yield labelled_cues(evidence, subject, value), labels
        for statement, qualifiers in self.statements.items():
            for profile in qualifier_nodes(evidence, statement):
                labels = sorted(key for key, node in qualifiers if node == profile.node)
                yield qualifier_cues(evidence, statement, profile), labels
        for column, profile in enumerate(evidence.columns):
            if "?" not in (classes := self.types.get(column, set())):
                properties = [p for _, p, value in self.statements if value == profile.node]
                yield type_cues(profile, properties), sorted(classes)


def remember(cases: Iterable[Case]) -> dict[str, Shares]:
    """Count the lessons. A group of like tables counts once, however many they are."""
    groups: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for case in cases:
        for cues, labels in case.lessons:
            for cue in cues:
                counts = groups[cue, case.example.group]
                for label in (TOTAL, *labels):
                    counts[label] += 1
    memory: dict[str, Shares] = defaultdict(dict)
    for (cue, _), counts in groups.items():
        for label, count in counts.items():
            memory[cue][label] = round(memory[cue].get(label, 0) + count / counts[TOTAL], 2)
    classes = (found for cue, found in memory.items() if cue.startswith("labelled class kind"))
    memory[ANY_COLUMN] = dict(sum(map(Counter, classes), Counter()))
    return {
        cue: found for cue, found in memory.items() if len(found) > 1 or found.get(TOTAL, 0) > 1
    }


def _direction(name: str) -> int:
    if name.endswith(" seen"):
        return 0
    return 1 if name.startswith(RISING) else -1 if name.startswith(FALLING) else 0


class Trainer:
    """Fits each model on scores that earlier models gave to tables that they had not seen."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.all = cases
        self.cases = [case for case in cases if case.example.golds]
        self.ignored: tuple[str, ...] = ()
        sizes = Counter(
            case.example.group for case in {c.example.id: c for c in self.cases}.values()
        )
        self.weights = {
            c: WEIGHTS[c.example.source] / sizes[c.example.group] ** 0.5 for c in self.cases
        }
        self.memories = [
            remember(case for case in cases if case.part != part) for part in range(MEMORY_FOLDS)
        ]

    def train(self, ignored: Sequence[str] = ()) -> Model:
        """`ignored` leaves out features, by how their names start, to show what they are worth."""
        self.ignored = tuple(ignored)
        proposed = {c: candidate_statements(c.evidence, self.memories[c.part]) for c in self.cases}
        first_look, first = self._fit_and_score(proposed, 150)
        again = {case: second_look(proposed[case], first[case]) for case in self.cases}
        statements, scores = self._fit_and_score(again, 100)
        qualifiers = self._fit([s for c in self.cases for s in self._qualifiers(c, scores[c])], 120)
        types = self._fit([s for c in self.cases for s in self._types(c, scores[c])], 200)
        return Model(remember(self.all), first_look, statements, qualifiers, types)

    def _fit_and_score(
        self, candidates: Mapping[Case, Mapping[Triple, Shares]], rounds: int
    ) -> tuple[Trees, dict[Case, dict[Triple, float]]]:
        def samples(cases: Iterable[Case]) -> list[Sample]:
            return [
                (features, float(triple in case.statements), self.weights[case])
                for case in cases
                for triple, features in candidates[case].items()
            ]

        scores = {}
        for fold in range(MODEL_FOLDS):
            held = {case for case in self.cases if case.part % MODEL_FOLDS == fold}
            trees = self._fit(samples(case for case in self.cases if case not in held), rounds)
            scores |= {case: score(trees, candidates[case]) for case in held}
        return self._fit(samples(self.cases), rounds), scores

    def _qualifiers(self, case: Case, scores: Mapping[Triple, float]) -> Iterator[Sample]:
        for statement, gold in case.statements.items():
            found = candidate_qualifiers(case.evidence, self.memories[case.part], statement, scores)
            for qualifier, features in found.items():
                yield features, float(qualifier in gold), self.weights[case]

    def _types(self, case: Case, scores: Mapping[Triple, float]) -> Iterator[Sample]:
        """The target is the metric's partial credit, as a hit and a miss that share one weight."""
        kb = corpus.index(case.example.index)
        found = (
            candidate_types(case.evidence, self.memories[case.part], scores, kb)
            if case.types
            else {}
        )
        for (column, class_id), features in found.items():
            if "?" not in case.types.get(column.index, ()):
                credit = case.credit(column.index, class_id)
                for target, share in ((1.0, credit), (0.0, 1 - credit)):
                    if share:
                        yield features, target, share * self.weights[case]

    def _fit(self, samples: Sequence[Sample], rounds: int) -> Trees:
        rows, targets, weights = zip(*samples, strict=True)
        names = sorted(n for n in set().union(*rows) if not n.startswith(self.ignored))
        classifier = HistGradientBoostingClassifier(
            learning_rate=0.07,
            max_iter=rounds,
            max_depth=5,
            max_leaf_nodes=16,
            min_samples_leaf=30,
            l2_regularization=3.0,
            max_features=0.3,
            max_bins=48,
            monotonic_cst=list(map(_direction, names)),
            early_stopping=False,
            random_state=0,
        )
        classifier.fit(feature_matrix(rows, names), np.array(targets), np.array(weights))
        return Trees.from_sklearn(classifier, names)


def training_cases() -> list[Case]:
    """Each labelled table with its links and without, and the pages for distant supervision."""
    examples = chain(
        corpus.wt250(),
        corpus.wt250(links=False),
        corpus.wt250("union"),
        corpus.unlabelled("union"),
        corpus.unlabelled(links=False),
        corpus.pages(),
    )
    cases = (Case(example) for example in examples if is_relation(example.table.table))
    real = [case for case in cases if case.lessons]
    altered = (
        alter(case.example, case.evidence, case.statements, stated)
        for case in real
        for stated in (False, True)
    )
    return real + [Case(example) for example in altered if example]


if __name__ == "__main__":
    save(MODEL, Trainer(training_cases()).train())
