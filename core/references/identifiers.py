"""The pages behind an item's external identifiers."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from core.kb import KnowledgeBase
from core.wikibase import Entity, Snak, Statement, String
from core.wikibase.sources import url_key

EXTERNAL_ID = "external-id"
_FORMATTER = "P1630"
_STATED_IN_VALUE = "P9073"
_UNESCAPED = ";@$!*(),/~:"  # as Wikibase fills a formatter URL


class Record(NamedTuple):
    """An item's entry in a database."""

    identifier: Snak
    url: str
    work: str | None  # the database's item, for "stated in"


def identifiers(item: Entity) -> list[Statement]:
    """The item's external identifiers that are not deprecated."""
    statements = (statement for group in item.statements.values() for statement in group)
    return [s for s in statements if s.datatype == EXTERNAL_ID and s.rank != "deprecated"]


def records(snaks: Iterable[Snak | Statement], kb: KnowledgeBase) -> list[Record]:
    """The entries that identifiers lead to, where their property has a formatter URL."""
    named = [(snak.property, snak.value) for snak in snaks if isinstance(snak.value, String)]
    properties = kb.entities(key for key, _ in named)
    return [
        Record(
            Snak(key, value, EXTERNAL_ID),
            formatter.replace("$1", quote(value.text, _UNESCAPED)),
            next(iter(properties[key].targets(_STATED_IN_VALUE)), None),
        )
        for key, value in named
        if key in properties and (formatter := _formatter(properties[key]))
    ]


def record_at(urls: Iterable[str], item: Entity, kb: KnowledgeBase) -> Record | None:
    """The item's own entry, if it is the page that has these addresses."""
    keys = set(map(url_key, urls))
    likely = (
        statement
        for statement in identifiers(item)
        if isinstance(statement.value, String) and any(statement.value.text in key for key in keys)
    )
    return next((record for record in records(likely, kb) if url_key(record.url) in keys), None)


def _formatter(entity: Entity) -> str | None:
    usable = [s for s in entity.statements.get(_FORMATTER, ()) if s.rank != "deprecated"]
    values = (s.value for s in sorted(usable, key=lambda s: s.rank != "preferred"))
    return next((v.text for v in values if isinstance(v, String) and "$1" in v.text), None)
