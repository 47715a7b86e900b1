"""Finding template calls, and splitting one into its name and arguments."""

import re
from collections.abc import Iterator

from core.documents import limits
from core.documents.model import Span
from core.documents.titles import normalise

_BRACES = re.compile(r"\{\{|\}\}")
_STRUCTURE = re.compile(r"\{\{|\}\}|\[\[|\]\]|[|=]")
_NAME = re.compile(r"\s*(?:(?:template|subst|safesubst):)?(#tag:ref|[^|:{}]*:?)", re.IGNORECASE)


def all_calls(text: str) -> Iterator[Span]:
    """Where each `{{…}}` is, in the order in which they close. Unpaired braces are passed over."""
    opened = []
    for brace in _BRACES.finditer(text):
        if brace[0] == "{{":
            opened.append(brace.start())
        elif opened:
            limits.check(len(opened), limits.TEMPLATE_DEPTH, "templates inside one another")
            yield opened.pop(), brace.end()


def outer_calls(text: str) -> list[Span]:
    """The calls that are inside no other, in order."""
    spans: list[Span] = []
    for start, end in all_calls(text):
        while spans and spans[-1][0] > start:
            spans.pop()
        spans.append((start, end))
    return spans


def call_name(text: str, start: int) -> tuple[str, int]:
    """The name in the call at `start`, and where it ends. A parser function's keeps its colon."""
    match = _NAME.match(text, start + 2)
    assert match
    name = match[1].lower() if match[1].endswith(":") else match[1]
    return normalise(name), match.end()


def arguments(text: str, start: int, end: int) -> dict[str, str]:
    """The arguments of a call, as wikitext. Those without a name are numbered from 1."""
    name, position = call_name(text, start)
    # A parser function's first argument follows the colon.
    body = "|" * name.endswith(":") + text[position : end - 2]
    found: dict[str, str] = {}
    unnamed = 0
    for key, value in list(_parts(body))[1:]:
        if key is None:
            unnamed += 1
        found[str(unnamed) if key is None else key.strip()] = value.strip()
    return found


def _parts(body: str) -> Iterator[tuple[str | None, str]]:
    braces = brackets = start = 0
    key = None
    last_bracket = body.rfind("]]")
    for token in _STRUCTURE.finditer(body):
        mark = token[0]
        if mark in ("{{", "}}"):
            braces += 1 if mark == "{{" else -1
        elif braces:
            continue
        elif mark == "[[":
            brackets += token.start() < last_bracket
        elif mark == "]]":
            brackets = max(0, brackets - 1)
        elif not brackets and mark == "|":
            yield key, body[start : token.start()]
            key, start = None, token.end()
        elif not brackets and key is None:
            key, start = body[start : token.start()], token.end()
    yield key, body[start:]
