"""Running a property's constraints on a statement that is not saved yet."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.kb.constraints.entities import ENTITY_TYPES
from core.kb.constraints.kinds import KINDS, Kind
from core.kb.constraints.model import (
    Constraint,
    Place,
    Report,
    Spot,
    Status,
    UndecidableError,
    Violation,
)
from core.kb.knowledge_base import INSTANCE_OF, KnowledgeBase
from core.wikibase import Entity, EntityId, Snak, Statement

_CONSTRAINT = "P2302"
_EXCEPTIONS = "P2303"
_STATUS = "P2316"
_SCOPE = "P4680"
_STATUSES = {"Q21502408": Status.MANDATORY, "Q62026391": Status.SUGGESTION}
_PLACES = {"Q46466787": Place.MAIN, "Q46466783": Place.QUALIFIER, "Q46466805": Place.REFERENCE}


def check(kb: KnowledgeBase, subject: Entity, statement: Statement) -> Report:
    """What would be broken if the subject had the statement, its qualifiers and references too.

    A statement with the id of one of the subject's is checked in that one's place.
    """
    properties = kb.entities(snak.property for snak in _snaks(statement))
    constraints = {key: _constraints(entity) for key, entity in properties.items()}
    checked = bool(constraints.get(statement.property))
    if statement.rank == "deprecated" or not any(constraints.values()):
        return Report((), checked)
    violations = []
    for spot in _spots(kb, _with(subject, statement), statement):
        for kind, constraint in constraints.get(spot.property, ()):
            try:
                if _applies(kind, constraint, spot) and (found := _run(kind, constraint, spot)):
                    violations.append(found)
            except UndecidableError:
                checked = False
    return Report(tuple(dict.fromkeys(violations)), checked)


def prefetch(kb: KnowledgeBase, statements: Iterable[tuple[str, Statement]]) -> None:
    """Load in a few batches what `check` will ask about these (subject id, statement) pairs."""
    ids = set()
    for subject, statement in statements:
        ids.add(subject)
        for snak in _snaks(statement):
            ids.add(snak.property)
            if isinstance(snak.value, EntityId):
                ids.add(snak.value.id)
    entities = kb.entities(sorted(ids)).values()
    if any(_CONSTRAINT in entity.statements for entity in entities):
        items = (entity for entity in entities if entity.datatype is None)
        kb.superclasses(key for item in items for key in item.targets(INSTANCE_OF))


def _snaks(statement: Statement) -> Iterator[Snak | Statement]:
    yield statement
    yield from statement.qualifiers
    for reference in statement.references:
        yield from reference.snaks


def _constraints(property_entity: Entity) -> list[tuple[Kind, Constraint]]:
    return [
        (KINDS[s.value.id], Constraint(s))
        for s in property_entity.statements.get(_CONSTRAINT, ())
        if s.rank != "deprecated" and isinstance(s.value, EntityId) and s.value.id in KINDS
    ]


def _with(subject: Entity, statement: Statement) -> Entity:
    existing = subject.statements.get(statement.property, ())
    others = [other for other in existing if other.id is None or other.id != statement.id]
    return replace(
        subject, statements=subject.statements | {statement.property: (*others, statement)}
    )


def _spots(kb: KnowledgeBase, subject: Entity, statement: Statement) -> Iterator[Spot]:
    yield Spot(kb, subject, statement, Place.MAIN, statement.property, statement.value)
    groups = [(Place.QUALIFIER, statement.qualifiers)]
    groups += [(Place.REFERENCE, reference.snaks) for reference in statement.references]
    for place, group in groups:
        for snak in group:
            yield Spot(kb, subject, statement, place, snak.property, snak.value, group)


def _applies(kind: Kind, constraint: Constraint, spot: Spot) -> bool:
    scope = constraint.ids(_SCOPE)
    places = {_PLACES[key] for key in scope if key in _PLACES} or kind.default_places
    entity_types = {ENTITY_TYPES[key] for key in scope if key in ENTITY_TYPES}
    return (
        spot.place in places & kind.places
        and (not entity_types or spot.subject.id[0] in entity_types)
        and spot.subject.id not in constraint.ids(_EXCEPTIONS)
    )


def _run(kind: Kind, constraint: Constraint, spot: Spot) -> Violation | None:
    finding = kind.checker(spot, constraint)
    if finding is None:
        return None
    status = next((_STATUSES[k] for k in constraint.ids(_STATUS) if k in _STATUSES), Status.NORMAL)
    message = f"{spot.name(spot.property)} {finding.message}"
    blocking = status in kind.blocks_when
    return Violation(kind.name, spot.property, status, message, blocking, finding.clashes)
