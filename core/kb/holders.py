"""Finding who holds a value, for the properties whose values must be distinct."""

import sqlite3
from collections.abc import Iterator

import msgspec

from core.kb.schema import decode_entity
from core.wikibase import Statement, value_key

_CONSTRAINT = "P2302"
_DISTINCT_VALUES = "Q21502410"


class _Outline(msgspec.Struct, array_like=True):
    """The leading fields of a stored Entity, with nothing decoded that is not needed."""

    id: str
    labels: msgspec.Raw = msgspec.Raw()
    descriptions: msgspec.Raw = msgspec.Raw()
    aliases: msgspec.Raw = msgspec.Raw()
    statements: dict[str, msgspec.Raw] = {}


_decode_outline = msgspec.msgpack.Decoder(_Outline).decode
_decode_statements = msgspec.msgpack.Decoder(list[Statement]).decode


def index_holders(connection: sqlite3.Connection) -> None:
    """Fill `holders`. It is a pass of its own because a dump has properties among its items."""
    rows = connection.execute("SELECT data FROM entities WHERE id GLOB 'P*'")
    properties = (decode_entity(data) for (data,) in rows)
    distinct = {p.id for p in properties if _DISTINCT_VALUES in p.targets(_CONSTRAINT)}
    if distinct:
        connection.executemany("REPLACE INTO holders VALUES (?, ?, ?)", _held(connection, distinct))


def _held(connection: sqlite3.Connection, properties: set[str]) -> Iterator[tuple[str, str, str]]:
    for (data,) in connection.execute("SELECT data FROM entities"):
        entity = _decode_outline(data)
        for property_id in properties.intersection(entity.statements):
            for statement in _decode_statements(entity.statements[property_id]):
                if statement.rank != "deprecated":
                    yield property_id, value_key(statement.value), entity.id
