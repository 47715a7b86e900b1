"""Every type of constraint: its checker, where it applies, and whether it stops a suggestion."""

from collections.abc import Callable, Set
from typing import NamedTuple

from core.kb.constraints import counts, entities, ranges, structure, values
from core.kb.constraints.model import Constraint, Finding, Place, Spot, Status

WRONG = frozenset({Status.MANDATORY, Status.NORMAL})  # the statement should not be there
UNFINISHED = frozenset({Status.MANDATORY})  # the statement itself lacks a part
MISSING: Set[Status] = frozenset()  # another edit is wanted as well

ANYWHERE = frozenset(Place)
MAIN = frozenset({Place.MAIN})


class Kind(NamedTuple):
    name: str
    checker: Callable[[Spot, Constraint], Finding | None]
    blocks_when: Set[Status]
    places: Set[Place] = ANYWHERE  # where it can be checked
    default_places: Set[Place] = ANYWHERE  # where it is, unless the constraint names a scope


KINDS = {
    "Q21503250": Kind("subject type", entities.subject_type, WRONG, default_places=MAIN),
    "Q21510865": Kind("value type", entities.value_type, WRONG),
    "Q52004125": Kind("allowed entity types", entities.entity_types, WRONG),
    "Q21502838": Kind("conflicts with", entities.conflicts_with, WRONG, MAIN),
    "Q21503247": Kind("item requires statement", entities.item_requires, MISSING, MAIN),
    "Q21510864": Kind("value requires statement", entities.value_requires, MISSING),
    "Q21510855": Kind("inverse", entities.inverse, MISSING, MAIN),
    "Q21510862": Kind("symmetric", entities.symmetric, MISSING, MAIN),
    "Q108139345": Kind("label in language", entities.label_in_language, MISSING),
    "Q19474404": Kind("single value", counts.single_value, WRONG),
    "Q52060874": Kind("single best value", counts.single_best_value, WRONG),
    "Q21510857": Kind("multi-value", counts.multi_value, MISSING),
    "Q21502410": Kind("distinct values", counts.distinct_values, WRONG, default_places=MAIN),
    "Q21502404": Kind("format", values.text_format, WRONG),
    "Q21510859": Kind("one of", values.one_of, WRONG),
    "Q52558054": Kind("none of", values.none_of, WRONG),
    "Q21514353": Kind("allowed units", values.allowed_units, WRONG),
    "Q52848401": Kind("integer", values.integer, WRONG),
    "Q51723761": Kind("no bounds", values.no_bounds, WRONG),
    "Q21510852": Kind("Commons link", values.commons_link, WRONG),
    "Q21510860": Kind("range", ranges.in_range, WRONG),
    "Q21510854": Kind("difference within range", ranges.difference_in_range, WRONG),
    "Q25796498": Kind("contemporary", ranges.contemporary, WRONG, MAIN),
    "Q21510856": Kind("required qualifier", structure.required_qualifier, UNFINISHED, MAIN),
    "Q21510851": Kind("allowed qualifiers", structure.allowed_qualifiers, WRONG, MAIN),
    "Q54554025": Kind("citation needed", structure.citation_needed, MISSING, MAIN),
    "Q53869507": Kind("property scope", structure.property_scope, WRONG),
}
