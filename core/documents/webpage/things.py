"""JSON-LD and microdata, flattened to things with text fields."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from core.documents.webpage.layout import visible
from core.documents.webpage.model import Thing

_Object = dict[str, Any]

_NAME_KEYS = ("name", "headline", "@value", "ratingValue")
_PREFIX = re.compile(r".*[/#:]")
_LONGEST_VALUE = 2000
_DEEPEST = 12


def read_things(tree: LexborHTMLParser) -> tuple[Thing, ...]:
    """Every object that a page embeds. A script that is not JSON is skipped, as browsers do."""
    roots: list[Any] = _microdata(tree)
    for script in tree.css('script[type="application/ld+json" i]'):
        try:
            roots.append(json.loads(script.text(), strict=False))
        except (ValueError, RecursionError):
            continue
    return tuple(_flatten(roots, "", 0))


def _flatten(value: Any, role: str, depth: int) -> Iterator[Thing]:
    if depth > _DEEPEST:
        return
    if isinstance(value, list):
        for member in value:
            yield from _flatten(member, role, depth + 1)
    elif isinstance(value, dict):
        own = {_PREFIX.sub("", key): held for key, held in value.items() if key[:1] != "@"}
        fields = tuple((key, text) for key, held in own.items() for text in _texts(held))
        if fields:
            types = tuple(_PREFIX.sub("", name) for name in _texts(value.get("@type")))
            yield Thing(types, _name(own), fields, role)
        yield from _flatten(value.get("@graph"), role, depth + 1)
        for key, held in own.items():
            yield from _flatten(held, key, depth + 1)


def _texts(value: Any) -> list[str]:
    members = value if isinstance(value, list) else [value]
    texts = (_summary(m) if isinstance(m, dict) else _scalar(m) for m in members)
    return [text for text in texts if text]


def _scalar(value: Any) -> str:
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = str(value).encode(errors="replace").decode()  # JSON allows half a surrogate pair
    return visible(html.unescape(text)) if len(text) <= _LONGEST_VALUE else ""


def _name(thing: _Object) -> str:
    return next(filter(None, (_scalar(thing.get(key)) for key in _NAME_KEYS)), "")


def _summary(thing: _Object) -> str:
    """What stands for a nested object: its name, amount, position or address."""
    if name := _name(thing):
        return name
    if "value" in thing:
        return f"{_scalar(thing['value'])} {_scalar(thing.get('unitText'))}".strip()
    if "latitude" in thing:
        return f"{_scalar(thing['latitude'])}, {_scalar(thing.get('longitude'))}"
    address = thing.get("address")
    parts = address if isinstance(address, dict) else thing
    texts = (_scalar(parts[key]) for key in parts if "address" in key.lower())
    return ", ".join(filter(None, texts))


def _microdata(tree: LexborHTMLParser) -> list[_Object]:
    """Microdata in the shape of JSON-LD."""
    scopes: dict[int, _Object] = {}
    roots = []
    for node in tree.css("[itemscope], [itemprop]"):
        attributes = node.attributes
        if node.mem_id in scopes:
            continue  # it matched both selectors
        value: _Object | str
        if "itemscope" in attributes:
            value = scopes[node.mem_id] = {"@type": (attributes.get("itemtype") or "").split()}
        else:
            value = attributes.get("content") or attributes.get("datetime") or node.text()
        keys = (attributes.get("itemprop") or "").split()
        owner = _owner(node, scopes) if keys else None
        if owner is not None:
            for key in keys:
                owner.setdefault(key, []).append(value)
        elif isinstance(value, dict):
            roots.append(value)
    return roots


def _owner(node: LexborNode, scopes: dict[int, _Object]) -> _Object | None:
    parent = node.parent
    while parent is not None and parent.mem_id not in scopes:
        parent = parent.parent
    return None if parent is None else scopes[parent.mem_id]
