"""Statements, with their qualifiers and references."""

from typing import Literal

from core.wikibase.values import Record, Value

Rank = Literal["preferred", "normal", "deprecated"]

IMPORTED_FROM = "P143"
IMPORT_URL = "P4656"
REFERENCE_URL = "P854"
RETRIEVED = "P813"
INFERRED_FROM = "P3452"
HEURISTIC = "P887"
_PROVENANCE = frozenset({IMPORTED_FROM, IMPORT_URL, RETRIEVED, INFERRED_FROM, HEURISTIC})


class Snak(Record, frozen=True):
    """A property and its value."""

    property: str
    value: Value
    datatype: str | None = None
    hash: str | None = None


class Reference(Record, frozen=True):
    """Where a statement comes from."""

    snaks: tuple[Snak, ...]
    hash: str | None = None

    def values(self, property_id: str) -> list[Value]:
        """The values that this reference gives for a property."""
        return [snak.value for snak in self.snaks if snak.property == property_id]

    def is_provenance(self) -> bool:
        """Whether it only says how the value got here, and names no outside source."""
        return all(snak.property in _PROVENANCE for snak in self.snaks)


class Statement(Record, frozen=True):
    """A claim about an entity. It has an `id` once it is saved on a wiki."""

    property: str
    value: Value
    datatype: str | None = None
    qualifiers: tuple[Snak, ...] = ()
    references: tuple[Reference, ...] = ()
    rank: Rank = "normal"
    id: str | None = None
    hash: str | None = None  # of the main snak

    def qualifier_values(self, property_id: str) -> list[Value]:
        """The values of the qualifiers that use a property."""
        return [snak.value for snak in self.qualifiers if snak.property == property_id]

    def is_sourced(self) -> bool:
        """Whether a reference names an outside source."""
        return not all(reference.is_provenance() for reference in self.references)
