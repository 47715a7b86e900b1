"""Short ways to write entities.

A value is a Value, an id such as "Q5", other text (a String), or a number (a Quantity).
"""

import json
import re

from core.wikibase import (
    Coordinate,
    Entity,
    EntityId,
    Monolingual,
    Quantity,
    Sitelink,
    Snak,
    Statement,
    String,
    Time,
)
from core.wikibase.json import entity_to_json

DATATYPES = {
    EntityId: "wikibase-item",
    String: "string",
    Monolingual: "monolingualtext",
    Time: "time",
    Quantity: "quantity",
    Coordinate: "globe-coordinate",
}


def item(item_id, label=None, *, description=None, aliases=(), language="en", **fields):
    """`item("Q1", "Ada", enwiki="Ada Lovelace", P31="Q5", P106=["Q2", statement(...)])`."""
    return Entity(
        item_id,
        labels={language: label} if label else {},
        descriptions={language: description} if description else {},
        aliases={language: tuple(aliases)} if aliases else {},
        statements={
            key: tuple(v if isinstance(v, Statement) else statement(key, v) for v in _many(values))
            for key, values in fields.items()
            if key.startswith("P")
        },
        sitelinks={key: Sitelink(title) for key, title in fields.items() if key[0] != "P"},
    )


def prop(property_id, label=None, datatype="wikibase-item", **fields):
    """`prop("P19", "place of birth", "wikibase-item", P1647="P276")`."""
    entity = item(property_id, label, **fields)
    return Entity(
        entity.id,
        entity.labels,
        entity.descriptions,
        entity.aliases,
        entity.statements,
        datatype=datatype,
    )


def statement(property_id, value, *, rank="normal", references=(), id=None, **qualifiers):
    """`statement("P54", "Q2", P580=Time.of(1990), rank="preferred")`."""
    main = snak(property_id, value)
    snaks = tuple(snak(key, v) for key, values in qualifiers.items() for v in _many(values))
    return Statement(property_id, main.value, main.datatype, snaks, tuple(references), rank, id)


def snak(property_id, value):
    if isinstance(value, str):
        value = EntityId(value) if re.fullmatch(r"[QP]\d+", value) else String(value)
    elif isinstance(value, int):
        value = Quantity.of(value)
    return Snak(property_id, value, DATATYPES.get(type(value)))


def dump_text(*entities):
    """The entities in the layout of Wikidata's JSON dumps."""
    lines = (json.dumps(entity_to_json(entity), ensure_ascii=False) for entity in entities)
    return "[\n" + ",\n".join(lines) + "\n]\n"


def _many(values):
    return values if isinstance(values, list | tuple) else [values]
