"""Constraints on what else the subject and the value are or have."""

from core.kb.constraints.model import ITEMS, PROPERTY, Constraint, Finding, Spot
from core.kb.knowledge_base import INSTANCE_OF, SUBCLASS_OF
from core.wikibase import Entity, String

_CLASSES = "P2308"
_RELATION = "P2309"
_LANGUAGE = "P424"
_RELATIONS = {
    "Q21503252": ("an instance", [INSTANCE_OF]),
    "Q21514624": ("a subclass", [SUBCLASS_OF]),
    "Q30208840": ("an instance or subclass", [INSTANCE_OF, SUBCLASS_OF]),
}
ENTITY_TYPES = {
    "Q29934200": "Q",
    "Q29934218": "P",
    "Q51885771": "L",
    "Q54285143": "L",  # form
    "Q54285715": "L",  # sense
    "Q59712033": "M",
}


def subject_type(spot: Spot, constraint: Constraint) -> Finding | None:
    return _wrong_type(spot, constraint, spot.subject, "is for")


def value_type(spot: Spot, constraint: Constraint) -> Finding | None:
    target = spot.target()
    return _wrong_type(spot, constraint, target, "takes") if target else None


def _wrong_type(spot: Spot, constraint: Constraint, entity: Entity, verb: str) -> Finding | None:
    classes = constraint.ids(_CLASSES)
    relations = [_RELATIONS[key] for key in constraint.ids(_RELATION) if key in _RELATIONS]
    if not (classes and relations and (entity.targets(INSTANCE_OF) or entity.targets(SUBCLASS_OF))):
        return None
    relation, properties = relations[0]
    parents = [parent for key in properties for parent in entity.targets(key)]
    if (SUBCLASS_OF in properties and entity.id in classes) or spot.kb.descends(parents, classes):
        return None
    return Finding(
        f"{verb} {relation} of {spot.any_of(classes)}; {spot.name(entity.id)} is not known as one"
    )


def entity_types(spot: Spot, constraint: Constraint) -> Finding | None:
    allowed = constraint.ids(ITEMS)
    if not allowed or spot.subject.id[0] in map(ENTITY_TYPES.get, allowed):
        return None
    return Finding(f"is only for a {spot.any_of(allowed)}")


def conflicts_with(spot: Spot, constraint: Constraint) -> Finding | None:
    for other in constraint.ids(PROPERTY):
        banned = constraint.values(ITEMS)
        for value in spot.subject.values(other):
            if not banned or value in banned:
                return Finding(f"does not go with {spot.name(other)}: {spot.show(value)}")
    return None


def item_requires(spot: Spot, constraint: Constraint) -> Finding | None:
    return _lacks(spot, spot.subject, constraint.ids(PROPERTY), constraint.ids(ITEMS))


def value_requires(spot: Spot, constraint: Constraint) -> Finding | None:
    return _lacks(spot, spot.target(), constraint.ids(PROPERTY), constraint.ids(ITEMS))


def inverse(spot: Spot, constraint: Constraint) -> Finding | None:
    return _lacks(spot, spot.target(), constraint.ids(PROPERTY), [spot.subject.id])


def symmetric(spot: Spot, _: Constraint) -> Finding | None:
    return _lacks(spot, spot.target(), [spot.property], [spot.subject.id])


def _lacks(
    spot: Spot, entity: Entity | None, properties: list[str], values: list[str]
) -> Finding | None:
    if entity is None or not properties:
        return None
    key = properties[0]
    if not set(values).isdisjoint(entity.targets(key)) or (not values and entity.values(key)):
        return None
    wanted = f"{spot.name(key)}: {spot.any_of(values)}" if values else spot.name(key)
    return Finding(f"expects {spot.name(entity.id)} to have {wanted} as well")


def label_in_language(spot: Spot, constraint: Constraint) -> Finding | None:
    codes = [code.text for code in constraint.values(_LANGUAGE) if isinstance(code, String)]
    labelled = any(code in spot.subject.labels for code in (*codes, "mul"))
    if labelled or not codes or not all(map(spot.kb.holds_language, codes)):
        return None
    return Finding(f"expects {spot.name(spot.subject.id)} to have a label in {' or '.join(codes)}")
