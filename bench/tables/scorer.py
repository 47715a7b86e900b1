"""The 250WT metric: approximate precision, recall and F1 of column types and of relations."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from scipy.optimize import linear_sum_assignment

from core.kb import KnowledgeBase
from core.readers.tables.records import Json

NEVER_INVERTED = {"P571", "P582"}


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float

    def __str__(self) -> str:
        return f"{self.f1:.3f} (P {self.precision:.3f}, R {self.recall:.3f})"


def mean_score(scores: Sequence[Score]) -> Score:
    return Score(*map(fmean, zip(*scores, strict=True)))


def _score(earned: float, predicted: int, gold: int) -> Score:
    precision, recall = earned / predicted if predicted else 1.0, earned / gold if gold else 1.0
    return Score(precision, recall, 2 * precision * recall / (precision + recall or 1))


def _credit(ancestors: Mapping[str, Mapping[str, int]], predicted: str, gold: str) -> float:
    up, down = ancestors[gold].get(predicted, 99), ancestors[predicted].get(gold, 99)
    return max(0.8**up if up <= 5 else 0, 0.7**down if down <= 3 else 0)


def class_credit(kb: KnowledgeBase, predicted: str, gold: str) -> float:
    return _credit(kb.superclasses([predicted, gold]), predicted, gold)


def _property_credit(kb: KnowledgeBase, predicted: str, gold: str) -> float:
    return _credit({key: kb.superproperties(key) for key in (predicted, gold)}, predicted, gold)


def cta(kb: KnowledgeBase, prediction: Json, golds: Sequence[Json]) -> Score:
    """Column types, against the gold description that suits them best."""

    def against(gold: Mapping[str, str]) -> Score:
        types = prediction["types"]
        earned = sum(
            class_credit(kb, types[column], gold[column]) for column in types.keys() & gold
        )
        return _score(earned, len(types), len(gold))

    return max((against(gold["types"]) for gold in golds), key=lambda score: score.f1)


def node_key(node: Json) -> object:
    return node.get("col", node.get("entity") or ("literal", str(node.get("literal"))))


def _edges(statement: Json) -> list[tuple[str, object, str]]:
    property_id = statement["property"]
    return [
        ("in", node_key(statement["subject"]), property_id),
        ("out", node_key(statement["value"]), property_id),
        *(("out", node_key(node), key) for key, node in statement["qualifiers"]),
    ]


def readings(kb: KnowledgeBase, statement: Json, types: Mapping[str, str]) -> Iterator[Json]:
    """A gold statement and, if it joins two items, its inverses."""
    yield statement
    value, entity = statement["value"], kb.entity(statement["property"])
    joins_items = "entity" in value or str(value.get("col")) in types
    if entity and joins_items and entity.id not in NEVER_INVERTED:
        for inverse in entity.targets("P1696"):
            yield statement | {"subject": value, "property": inverse, "value": statement["subject"]}


def _overlap(kb: KnowledgeBase, predicted: Json, gold: Json) -> float:
    """Each gold edge is earned once, by the best predicted edge that reaches its node."""
    own = _edges(predicted)
    return sum(
        max((_property_credit(kb, e[2], key) for e in own if e[:2] == (way, node)), default=0)
        for way, node, key in _edges(gold)
    )


def cpa(kb: KnowledgeBase, prediction: Json, golds: Sequence[Json]) -> Score:
    """Relations, against the gold description that suits them best."""
    predicted = prediction["statements"]

    def against(gold: Json) -> Score:
        choices = [list(readings(kb, statement, gold["types"])) for statement in gold["statements"]]
        overlaps = [
            [max(_overlap(kb, own, reading) for reading in choice) for choice in choices]
            for own in predicted
        ]
        pairs = linear_sum_assignment(overlaps, maximize=True) if predicted and choices else ()
        earned = sum(overlaps[own][other] for own, other in zip(*pairs, strict=True))
        sizes = (sum(len(_edges(s)) for s in side) for side in (predicted, gold["statements"]))
        return _score(earned, *sizes)

    return max(map(against, golds), key=lambda score: score.f1)


def _relation(statement: Json) -> tuple[object, str, object]:
    return node_key(statement["subject"]), statement["property"], node_key(statement["value"])


def agrees(kb: KnowledgeBase, statement: Json, golds: Sequence[Json]) -> bool:
    """Whether some gold description has exactly this subject, property and value."""
    return any(
        _relation(statement) == _relation(reading)
        for gold in golds
        for other in gold["statements"]
        for reading in readings(kb, other, gold["types"])
    )
