"""Statements that an item implies already, through classes, places or narrower properties."""

from core.kb import KnowledgeBase
from core.suggestions.conventions.properties import KINDS
from core.suggestions.model import Reason, Refusal
from core.wikibase import Entity, EntityId, Statement

_WITHIN = ("P131", "P17", "P30")
_MAX_LEVELS = 6


def implied(kb: KnowledgeBase, item: Entity, statement: Statement) -> Refusal | None:
    """Why a statement that the item lacks would still add nothing."""
    if not isinstance(statement.value, EntityId):
        return None
    key, value = statement.property, statement.value.id
    others = [target for target in item.targets(key) if target != value]
    if key in KINDS.classes and others and kb.descends(others, [value]):
        return Refusal(Reason.VAGUER, "the item has a narrower class")
    if key in KINDS.settled and others:
        return Refusal(Reason.UNSURE, "the item has other values, which are usually all there are")
    if key in KINDS.places and others and not statement.qualifiers:
        if value in surrounding(kb, others):
            return Refusal(Reason.VAGUER, "the item has a place within this one")
        if key not in KINDS.single or not _are_rivals(kb, value, others):
            return Refusal(Reason.UNSURE, "the item has a place, perhaps at another level")
    for other in item.statements:
        if other != key and value in item.targets(other) and key in kb.superproperties(other):
            return Refusal(Reason.VAGUER, f"the item has this value under {other}")
    return None


def _are_rivals(kb: KnowledgeBase, place: str, others: list[str]) -> bool:
    """Only when we know where each lies can we tell that neither holds the other."""
    around = surrounding(kb, [place])
    return bool(around and surrounding(kb, others)) and around.isdisjoint(others)


def surrounding(kb: KnowledgeBase, places: list[str]) -> set[str]:
    """All that the places are known to lie in."""
    found: set[str] = set()
    for _ in range(_MAX_LEVELS):
        entities = kb.at_hand(places).values()
        above = {target for place in entities for key in _WITHIN for target in place.targets(key)}
        places = list(above - found)
        found |= above
    return found
