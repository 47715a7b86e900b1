"""Constraints on how many values an item has, and how many items have a value."""

from core.kb.constraints.model import Constraint, Finding, Place, Spot
from core.wikibase import (
    Entity,
    NoValue,
    Relation,
    SomeValue,
    Statement,
    relate,
    same_value,
    snaks_key,
)

_SEPARATORS = "P4155"
_DATES = ("P580", "P582", "P585")


def single_value(spot: Spot, constraint: Constraint) -> Finding | None:
    return _second_value(spot, _rivals(spot, spot.subject, constraint.ids(_SEPARATORS)))


def single_best_value(spot: Spot, constraint: Constraint) -> Finding | None:
    # A value for another date contradicts nothing: all that it calls for is a rank.
    rivals = _rivals(spot, spot.subject, [*constraint.ids(_SEPARATORS), *_DATES])
    preferred = [rival for rival in rivals if rival.rank == "preferred"]
    if preferred and spot.statement.rank != "preferred":
        return None
    return _second_value(spot, preferred or rivals)


def multi_value(spot: Spot, _: Constraint) -> Finding | None:
    if len(spot.neighbours(spot.property)) > 1:
        return None
    return Finding("usually has more than one value")


def distinct_values(spot: Spot, constraint: Constraint) -> Finding | None:
    if isinstance(spot.value, SomeValue | NoValue):
        return None
    for holder in spot.kb.holders(spot.property, spot.value):
        rivals = _rivals(spot, holder, constraint.ids(_SEPARATORS))
        if holder.id != spot.subject.id and any(same_value(r.value, spot.value) for r in rivals):
            return Finding(f"{spot.show(spot.value)} already belongs to {spot.name(holder.id)}")
    return None


def _rivals(spot: Spot, entity: Entity, separators: list[str]) -> list[Statement]:
    """The entity's statements for the property that no separating qualifier sets apart."""

    def separation(statement: Statement) -> tuple[str, ...]:
        return snaks_key(snak for snak in statement.qualifiers if snak.property in separators)

    own = separation(spot.statement)
    statements = entity.statements.get(spot.property, ())
    return [s for s in statements if s.rank != "deprecated" and separation(s) == own]


def _second_value(spot: Spot, rivals: list[Statement]) -> Finding | None:
    if spot.place is not Place.MAIN:
        many = len(spot.neighbours(spot.property)) > 1
        return Finding(f"should have one value {spot.place.value}") if many else None
    # The same value, or a finer or coarser one, would be merged with the statement, not added.
    clashes = tuple(r for r in rivals if relate(spot.value, r.value) is Relation.DIFFERENT)
    if not clashes:
        return None
    return Finding(f"should have one value, and has {spot.show(clashes[0].value)}", clashes)
