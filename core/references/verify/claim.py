"""What to look for on a page: a property's cues and a finder for its value."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.kb import KnowledgeBase
from core.references.verify.found import Finder
from core.references.verify.lines import Lines
from core.references.verify.names import ItemFinder, TextFinder
from core.references.verify.quantities import PositionFinder, QuantityFinder
from core.references.verify.times import TimeFinder
from core.text.cues import Cues, Kind, cues_for
from core.wikibase import Coordinate, Entity, EntityId, Monolingual, Quantity, String, Time, Value


@dataclass(frozen=True)
class Claim:
    """A main value or a qualifier, ready to be looked for on one page."""

    property: str
    kind: Kind
    finder: Finder
    cues: Cues
    is_description: bool  # the value is a common noun or a country, so it can describe a thing


def make_claim(
    property_id: str, value: Value, lines: Lines, kb: KnowledgeBase, narrower: Sequence[Entity] = ()
) -> Claim | None:
    """None where nothing on a page could show the value: an unknown item, or "no value"."""
    finder: Finder
    kind: Kind
    match value:
        case EntityId() if entity := kb.entity(value.id):
            kind, finder = "item", ItemFinder(entity, narrower, property_id, lines.language)
            if finder.is_implausible:
                return None
        case Time():
            kind, finder = "time", TimeFinder(value, lines)
        case Quantity():
            kind, finder = "quantity", QuantityFinder(value, property_id)
        case Coordinate():
            kind, finder = "text", PositionFinder(value)
        case String(text) | Monolingual(text):
            kind, finder = "text", TextFinder(text)
        case _:
            return None
    known = kb.entity(property_id)
    own_words = tuple(known.names(lines.language)) if known else ()
    cues = cues_for(property_id, own_words, kind, lines.language)
    is_description = isinstance(finder, ItemFinder) and bool(
        finder.is_common_noun or finder.country
    )
    return Claim(property_id, kind, finder, cues, is_description)
