"""A parameter's text as lines whose links know their items."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from core.documents.model import Cell, Link, Page, Span, Text
from core.kb import KnowledgeBase
from core.linking.cells import LinkedCell, Mention
from core.linking.links import Linked, resolve_links
from core.readers.infoboxes.fields import Field
from core.readers.infoboxes.words import WORDS
from core.suggestions.model import Reason, Refusal

MAX_CHARACTERS = 5000

# A remark in brackets on a line of its own belongs to the line above.
_LINE = re.compile(r"[^\n]+(?:\n[(（][^\n]*)*")
_ORDINAL = re.compile(WORDS.ordinal)


def unreadable(field: Field) -> Refusal | None:
    """A value that is fetched from Wikidata is a template that we cannot render, too."""
    if field.text.unknown:
        return Refusal(Reason.UNREADABLE, "it has an unknown template, or is taken from Wikidata")
    if len(field.text.text) > MAX_CHARACTERS:
        return Refusal(Reason.UNREADABLE, f"it is longer than {MAX_CHARACTERS} characters")
    return None


class Lines:
    """The lines of some fields, with links resolved in one batch. Unreadable ones have none."""

    def __init__(self, fields: Iterable[Field], page: Page, kb: KnowledgeBase) -> None:
        self._language = page.language
        self._cells = {f: [] if unreadable(f) else list(_split(f.text)) for f in fields}
        links = (link for cells in self._cells.values() for c in cells for link in _articles(c))
        self._resolved: Mapping[Link, Linked] = resolve_links(kb, page.site, links)
        self._lines: dict[Field, list[LinkedCell]] = {}

    def __getitem__(self, field: Field) -> list[LinkedCell]:
        if field not in self._lines:
            self._lines[field] = [self._link(cell, field) for cell in self._cells[field]]
        return self._lines[field]

    def _link(self, cell: Cell, field: Field) -> LinkedCell:
        mentions = (Mention(a.start, a.end, a, self._resolved[a]) for a in _articles(cell))
        # The name may give the unit, as a table's header does: `area_km2`, `elevation_m`.
        return LinkedCell(cell, tuple(mentions), self._language, field.words)


def _articles(cell: Cell) -> Iterator[Link]:
    return (link for link in cell.links if link.title or link.item)


def _split(text: Text) -> Iterator[Cell]:
    lines = [line.span() for line in _LINE.finditer(text.text)] or [(0, 0)]
    starts = {link.start for link in text.links}
    for start, end in lines:
        ordinal = _ORDINAL.match(text.text, start)
        yield _slice(text, ordinal.end() if ordinal and ordinal.end() in starts else start, end)


def _slice(text: Text, start: int, end: int) -> Cell:
    def cut(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        inside = (span for span in spans if span[0] < end and span[1] > start)
        return tuple((max(left, start) - start, min(right, end) - start) for left, right in inside)

    links = (
        replace(link, start=link.start - start, end=min(link.end, end) - start)
        for link in text.links
        if start <= link.start < max(end, 1)
    )
    notes = (
        replace(n, offset=n.offset - start) for n in text.footnotes if start <= n.offset <= end
    )
    return Cell(
        text.text[start:end].replace("\n", " "),
        tuple(links),
        tuple(notes),
        bold=cut(text.bold),
        struck=cut(text.struck),
    )
