"""Finding who holds a value, for the properties whose values must be distinct."""

import sqlite3
from collections.abc import Iterator

from core.kb.schema import decode_entity
from core.wikibase import Entity, value_key

_CONSTRAINT = "P2302"
_DISTINCT_VALUES = "Q21502410"


def index_holders(connection: sqlite3.Connection) -> None:
    """Fill `holders`. It is a pass of its own because a dump has properties among its items."""
    properties = _entities(connection, "WHERE id GLOB 'P*'", {_CONSTRAINT})
    if distinct := {p.id for p in properties if _DISTINCT_VALUES in p.targets(_CONSTRAINT)}:
        rows = (
            (property_id, value_key(value), entity.id)
            for entity in _entities(connection, "", distinct)
            for property_id in distinct.intersection(entity.statements)
            for value in entity.values(property_id)
        )
        connection.executemany("REPLACE INTO holders VALUES (?, ?, ?)", rows)


def _entities(connection: sqlite3.Connection, where: str, needed: set[str]) -> Iterator[Entity]:
    rows = connection.execute(f"SELECT data FROM entities {where}")
    return filter(None, (decode_entity(data, needed) for (data,) in rows))
