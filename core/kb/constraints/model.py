"""A constraint, the snak that it is checked on, and what a check finds."""

from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum
from typing import NamedTuple

from core.kb.knowledge_base import KnowledgeBase
from core.literals import describe_value
from core.wikibase import Entity, EntityId, Snak, Statement, Value

PROPERTY = "P2306"
ITEMS = "P2305"

_MAX_LISTED = 5


class Status(StrEnum):
    """How firmly the community holds to a constraint."""

    MANDATORY = "mandatory"
    NORMAL = "normal"
    SUGGESTION = "suggestion"


class Violation(NamedTuple):
    """One broken constraint.

    A `blocking` one says that the statement is wrong or misplaced. The others say only that
    something else is still missing, or come from a constraint that is a mere suggestion.
    """

    constraint: str  # its type, such as "single value"
    property: str  # whose constraint it is: the statement's, a qualifier's or a reference's
    status: Status
    message: str
    blocking: bool
    clashes: tuple[Statement, ...] = ()  # the item's statements that already give the single value


class Report(NamedTuple):
    """`checked` is False where the property's constraints are unknown, or one could not be run."""

    violations: tuple[Violation, ...]
    checked: bool


class Finding(NamedTuple):
    """What a checker says when its constraint is broken."""

    message: str
    clashes: tuple[Statement, ...] = ()


class UndecidableError(Exception):
    """A constraint can be neither met nor broken, as when its pattern does not compile."""


class Place(Enum):
    """Where in a statement a snak stands."""

    MAIN = "as a main value"
    QUALIFIER = "as a qualifier"
    REFERENCE = "in a reference"


class Constraint(NamedTuple):
    """A P2302 statement, whose qualifiers are its parameters."""

    statement: Statement

    def values(self, parameter: str) -> list[Value]:
        return self.statement.qualifier_values(parameter)

    def ids(self, parameter: str) -> list[str]:
        return [value.id for value in self.values(parameter) if isinstance(value, EntityId)]


class Spot(NamedTuple):
    """One snak of the statement under test."""

    kb: KnowledgeBase
    subject: Entity  # as it would be with the statement saved
    statement: Statement
    place: Place
    property: str
    value: Value
    group: Sequence[Snak] = ()  # all the qualifiers, or the whole reference, that it is among

    def neighbours(self, property_id: str) -> list[Value]:
        """A property's values on the same level as this snak, its own included."""
        if self.place is Place.MAIN:
            return self.subject.values(property_id)
        return [snak.value for snak in self.group if snak.property == property_id]

    def target(self) -> Entity | None:
        """The entity that is the value, if it is one and is known."""
        return self.kb.entity(self.value.id) if isinstance(self.value, EntityId) else None

    def name(self, entity_id: str) -> str:
        """As in "human (Q5)". A message is not worth a request, so the id may stand alone."""
        entity = self.kb.at_hand([entity_id]).get(entity_id)
        label = entity.label() if entity else None
        return f"{label} ({entity_id})" if label else entity_id

    def any_of(self, ids: Iterable[str]) -> str:
        ids = list(ids)
        more = [f"{len(ids) - _MAX_LISTED} others"] if len(ids) > _MAX_LISTED else []
        return " or ".join([*map(self.name, ids[:_MAX_LISTED]), *more])

    def show(self, value: Value) -> str:
        return (
            self.name(value.id) if isinstance(value, EntityId) else describe_value(value, {}, "en")
        )
