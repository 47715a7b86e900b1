"""Parameters that say one thing twice: a place at several levels, a size in two units."""

from collections import defaultdict
from collections.abc import Iterator

from core.kb import KnowledgeBase
from core.suggestions.conventions.properties import KINDS
from core.suggestions.hierarchy import surrounding
from core.suggestions.model import Candidate, Drop, Reason, Refusal
from core.wikibase import EntityId, Quantity, Snak

_WIDER = Refusal(Reason.VAGUER, "the infobox gives a place within this one")
_SEVERAL = Refusal(Reason.UNSURE, "the infobox gives several places, and the nearest is not known")
_TWO_FIGURES = Refusal(Reason.UNSURE, "the infobox gives another figure too")
_CONVERTED = Refusal(Reason.VAGUER, "the infobox gives this in another unit first")


def settle(candidates: list[Candidate], kb: KnowledgeBase) -> Iterator[Candidate | Drop]:
    """Keep the nearest place and the first unit."""
    groups: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        groups[candidate.statement.property].append(candidate)
    for property_id, group in groups.items():
        yield from _nearest(group, kb) if property_id in KINDS.places else _one_figure(group)


def _nearest(group: list[Candidate], kb: KnowledgeBase) -> Iterator[Candidate | Drop]:
    values = [candidate.statement.value for candidate in group]
    places = {value.id for value in values if isinstance(value, EntityId)}
    wider = {key for place in places for key in surrounding(kb, [place]) if key != place}
    for candidate, value in zip(group, values, strict=True):
        if isinstance(value, EntityId) and value.id in wider:
            yield candidate.dropped(_WIDER)
        else:
            yield candidate.dropped(_SEVERAL) if len(places - wider) > 1 else candidate


def _one_figure(group: list[Candidate]) -> Iterator[Candidate | Drop]:
    """For one occasion, the first unit holds, and two figures in that unit cancel each other."""
    figures: dict[tuple[Snak, ...], list[Quantity]] = defaultdict(list)
    for candidate in group:
        if isinstance(candidate.statement.value, Quantity):
            figures[candidate.statement.qualifiers].append(candidate.statement.value)
    for candidate in group:
        value, given = candidate.statement.value, figures[candidate.statement.qualifiers]
        first = {figure for figure in given if figure.unit == given[0].unit}
        if isinstance(value, Quantity) and first != {value}:
            yield candidate.dropped(_TWO_FIGURES if value in first else _CONVERTED)
        else:
            yield candidate
