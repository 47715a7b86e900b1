"""Constraints on the parts of a statement."""

from core.kb.constraints.model import PROPERTY, Constraint, Finding, Place, Spot

_PROPERTY_SCOPE = "P5314"
_PLACES = {"Q54828448": Place.MAIN, "Q54828449": Place.QUALIFIER, "Q54828450": Place.REFERENCE}


def required_qualifier(spot: Spot, constraint: Constraint) -> Finding | None:
    for key in constraint.ids(PROPERTY):
        if not spot.statement.qualifier_values(key):
            return Finding(f"needs the qualifier {spot.name(key)}")
    return None


def allowed_qualifiers(spot: Spot, constraint: Constraint) -> Finding | None:
    for snak in spot.statement.qualifiers:
        if snak.property not in constraint.ids(PROPERTY):
            return Finding(f"does not take the qualifier {spot.name(snak.property)}")
    return None


def citation_needed(spot: Spot, _: Constraint) -> Finding | None:
    return None if spot.statement.is_sourced() else Finding("needs a source outside Wikimedia")


def property_scope(spot: Spot, constraint: Constraint) -> Finding | None:
    allowed = [_PLACES.get(key) for key in constraint.ids(_PROPERTY_SCOPE)]
    if not allowed or spot.place in allowed:
        return None
    return Finding(f"should not be used {spot.place.value}")
