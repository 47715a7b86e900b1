"""From a name in plain text to the items that it may stand for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from core.documents.model import Page, Span
from core.documents.titles import site_of
from core.errors import InputError
from core.kb import KnowledgeBase

MAX_NAME_LENGTH = 100
MAX_NAMESAKES = 20  # beyond this, a name says too little to be worth fetching its bearers

_TRIMMED = re.compile(r"[^\W_](?:.*[\w.!?)])?", re.DOTALL)
_TITLE = re.compile(r"[^#<>\[\]|{}\n]+")
_UNBRACKETED = re.compile(r"[^(\[]+")
_LISTED = re.compile(r"(?:(?!\s\s|\s[&/]\s)[^\n,;(\[])+")


class Name(NamedTuple):
    """A span of text and the items that bear it as a label, an alias or their page's title."""

    start: int
    end: int
    items: tuple[str, ...]


def find_names(kb: KnowledgeBase, texts: Iterable[str], page: Page) -> dict[str, list[Name]]:
    """Look up short texts, such as cells, in two batches at most.

    A text is one name if it can be, with or without a remark in brackets; otherwise it is read as
    a list. Texts that name nothing are left out.
    """
    wanted = list(dict.fromkeys(texts))
    wholes = _look_up(kb, {text: _wholes(text) for text in wanted}, page)
    lists = {text: _parts(text) for text in wanted if text not in wholes}
    return {text: names[:1] for text, names in wholes.items()} | _look_up(kb, lists, page)


def _trimmed(text: str, pieces: Iterable[re.Match[str] | None]) -> Iterator[Span]:
    for piece in filter(None, pieces):
        name = _TRIMMED.search(text, piece.start(), piece.end())
        if name and len(name[0]) <= MAX_NAME_LENGTH and any(map(str.isalpha, name[0])):
            yield name.span()


def _wholes(text: str) -> list[Span]:
    return list(dict.fromkeys(_trimmed(text, [_TRIMMED.search(text), _UNBRACKETED.match(text)])))


def _parts(text: str) -> list[Span]:
    end = len(match[0]) if "\n" not in text and (match := _UNBRACKETED.match(text)) else len(text)
    parts = list(_trimmed(text, _LISTED.finditer(text, 0, end)))
    return parts if len(parts) > 1 else []


def _look_up(
    kb: KnowledgeBase, spans: Mapping[str, list[Span]], page: Page
) -> dict[str, list[Name]]:
    asked = {text[start:end] for text in spans for start, end in spans[text]}
    bearers = _bearers(kb, sorted(asked), page) if asked else {}
    names: dict[str, list[Name]] = {}
    for text, places in spans.items():
        for start, end in places:
            if 0 < len(items := bearers[text[start:end]]) <= MAX_NAMESAKES:
                names.setdefault(text, []).append(Name(start, end, tuple(items)))
    return names


def _bearers(kb: KnowledgeBase, names: list[str], page: Page) -> dict[str, list[str]]:
    """By label, alias and page title.

    A live wiki takes titles in batches but searches for one name at a time. That is worth it only
    off the wiki, where a table has no links to go by.
    """
    named = {} if kb.is_live and page.site else kb.named(names, page.language)
    bearers = {name: list(named.get(name, ())) for name in names}
    site = page.site or site_of(page.language)
    with suppress(InputError):  # an index may leave that wiki out
        for name, target in kb.pages(site, filter(_TITLE.fullmatch, names)).items():
            if target.item and not target.fragment and target.item not in bearers[name]:
                bearers[name].insert(0, target.item)
    return bearers
