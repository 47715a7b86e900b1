"""A second look at each candidate, beside the candidates that compete with it or back it."""

from collections import defaultdict
from collections.abc import Mapping

from core.lexicon.statistics import Shares
from core.readers.tables.description import Node
from core.readers.tables.matches import Triple

FLOOR = 0.03  # candidates below this at first sight are not looked at again


def rivalry_features(first: Mapping[Triple, float]) -> dict[Triple, Shares]:
    """For each candidate above the floor, its first score and those of its neighbours."""
    scores = {triple: score for triple, score in first.items() if score >= FLOOR}
    leaving: dict[Node, list[Triple]] = defaultdict(list)
    arriving: dict[Node, list[Triple]] = defaultdict(list)
    joining: dict[tuple[Node, Node], float] = defaultdict(float)
    for triple, score in scores.items():
        subject, _, value = triple
        leaving[subject].append(triple)
        arriving[value].append(triple)
        joining[subject, value] = max(score, joining[subject, value])

    def best(triples: list[Triple]) -> float:
        return max((scores[triple] for triple in triples), default=0)

    def features(own: Triple) -> Shares:
        subject, property_id, value = own
        same_ends = best([t for t in arriving[value] if t[0] == subject and t != own])
        other_subject = best([t for t in arriving[value] if t[0] != subject])
        detours = (min(scores[t], joining[t[2], value]) for t in leaving[subject])
        return {
            "first": scores[own],
            "lead over other property": scores[own] - same_ends,
            "lead over other subject": scores[own] - other_subject,
            "lead over reverse": scores[own] - joining[value, subject],
            "rival value": best([t for t in leaving[subject] if t[1] == property_id and t != own]),
            "rival detour": max(detours, default=0),
            "subject's other statements": sum(scores[t] for t in leaving[subject] if t[2] != value),
            "subject as a value": best([t for t in arriving[subject] if t[0] != value]),
            "value as a subject": best([t for t in leaving[value] if t[2] != subject]),
        }

    return {triple: features(triple) for triple in scores}
