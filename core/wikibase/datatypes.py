"""Which kind of value a property of each datatype takes."""

import re
from typing import TypeVar

from msgspec.structs import replace

from core.errors import InputError
from core.wikibase.statements import Snak, Statement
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

Part = TypeVar("Part", Snak, Statement)

_KINDS: dict[str, tuple[type, str]] = {
    "time": (Time, "a date such as +1990-05-03T00:00:00Z/11"),
    "quantity": (Quantity, "a number without quotes"),
    "globe-coordinate": (Coordinate, "a position such as @43.26/10.92"),
    "monolingualtext": (Monolingual, 'text with its language, such as en:"text"'),
}
_PREFIXES = {
    "wikibase-item": "Q",
    "wikibase-property": "P",
    "wikibase-lexeme": "L",
    "wikibase-form": "L",
    "wikibase-sense": "L",
    "entity-schema": "E",
}
_URL = re.compile(r"((https?|ftps?|git|ircs?|svn)://|mailto:)[^\s/]\S*", re.IGNORECASE)


def with_datatype(part: Part, datatype: str | None) -> Part:
    """Give it its property's datatype, if known. InputError if Wikibase would refuse the value."""
    datatype = datatype or part.datatype
    if datatype and (wanted := _wanted_instead(part.value, datatype)):
        raise InputError(f"{part.property} takes {wanted}")
    return replace(part, datatype=datatype)


def _wanted_instead(value: Value, datatype: str) -> str | None:
    if isinstance(value, SomeValue | NoValue):
        return None
    if prefix := _PREFIXES.get(datatype):
        fits = isinstance(value, EntityId) and value.id.startswith(prefix)
        return None if fits else f"an id such as {prefix}42"
    if datatype == "url":
        fits = isinstance(value, String) and bool(_URL.fullmatch(value.text))
        return None if fits else 'a URL such as "https://example.org/"'
    kind, wanted = _KINDS.get(datatype, (String, '"text" in quotes'))
    return None if isinstance(value, kind) else wanted
