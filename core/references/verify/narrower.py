"""Values that imply the claimed one: a novelist is a writer, and a house in Ulm is in Germany."""

from core.kb import KnowledgeBase
from core.references.verify.traits import TRAITS
from core.wikibase import Entity, EntityId, Statement

_COUNTRY, _WITHIN, _END = "P17", "P131", "P582"
_FARTHEST_CLASS = 2  # longer chains of "subclass of" drift in meaning
_FARTHEST_PLACE = 4


def narrower_values(item: Entity, statement: Statement, kb: KnowledgeBase) -> list[Entity]:
    """Those among the item's own values, so that no name on the page has to be guessed at."""
    if not isinstance(statement.value, EntityId):
        return []
    claimed = statement.value.id
    if statement.property in TRAITS.classifying:
        classes = kb.superclasses(set(item.targets(statement.property)) - {claimed})
        below = [key for key in classes if 0 < classes[key].get(claimed, 0) <= _FARTHEST_CLASS]
        return list(kb.entities(below).values())
    # A qualifier may date the statement to a time of other borders.
    if statement.property in (_COUNTRY, _WITHIN) and not statement.qualifiers:
        places = kb.entities(item.targets(_WITHIN)).values()
        return [place for place in places if _lies_in(place, claimed, kb)]
    return []


def _lies_in(place: Entity, region: str, kb: KnowledgeBase) -> bool:
    for _ in range(_FARTHEST_PLACE):
        above = _present(place, _WITHIN)
        if [region] in (above, _present(place, _COUNTRY)):
            return True
        if len(above) != 1 or not (known := kb.at_hand(above)):
            return False  # a place may straddle a border
        place = known[above[0]]
    return False


def _present(place: Entity, property_id: str) -> list[str]:
    return [
        statement.value.id
        for statement in place.statements.get(property_id, ())
        if isinstance(statement.value, EntityId)
        and statement.rank != "deprecated"
        and all(snak.property != _END for snak in statement.qualifiers)
    ]
