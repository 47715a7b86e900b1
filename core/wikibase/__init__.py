"""The Wikibase data model."""

from core.wikibase.compare import Relation, relate, same_value, snaks_key, value_key
from core.wikibase.entities import Entity, Sitelink
from core.wikibase.statements import Reference, Snak, Statement
from core.wikibase.values import (
    Coordinate,
    EntityId,
    Monolingual,
    NoValue,
    Quantity,
    SomeValue,
    String,
    Time,
    Value,
)

__all__ = [
    "Coordinate",
    "Entity",
    "EntityId",
    "Monolingual",
    "NoValue",
    "Quantity",
    "Reference",
    "Relation",
    "Sitelink",
    "Snak",
    "SomeValue",
    "Statement",
    "String",
    "Time",
    "Value",
    "relate",
    "same_value",
    "snaks_key",
    "value_key",
]
