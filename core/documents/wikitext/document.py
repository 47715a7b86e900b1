"""Wikitext as a Document."""

import html
import re
from collections.abc import Iterator
from functools import cached_property

from core.documents import limits
from core.documents.html.outline import Block, Outline
from core.documents.html.prose import read_paragraphs, read_sources
from core.documents.html.tables import read_tables
from core.documents.model import Document, Page, Table
from core.documents.titles import normalise
from core.documents.vocabulary import vocabulary
from core.documents.wikitext.blocks import HEADING
from core.documents.wikitext.render import Renderer
from core.lazy import Lazy

_TABLE_STARTS = ("{|", "<table", "<TABLE")
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:\n]++):([^\[\]|{}\n]++)[|\]]")


def from_wikitext(text: str, page: Page) -> Document:
    """Read wikitext. Each part is read when first used, and may raise LimitError then."""
    limits.check(len(text), limits.WIKITEXT_CHARACTERS, "characters of wikitext")
    source = _Source(text, page)
    return Document(
        page,
        tables=Lazy(source.tables),
        paragraphs=Lazy(lambda: read_paragraphs(source.blocks, page, source.renderer.notes)),
        templates=Lazy(lambda: source.renderer.block_templates(source.renderer.text)),
        categories=Lazy(lambda: dict.fromkeys(source.categories())),
        sources=Lazy(lambda: read_sources(source.blocks, page, source.renderer.notes)),
    )


class _Source:
    def __init__(self, text: str, page: Page) -> None:
        self._text = text
        self._page = page

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(self._page, self._text)

    @cached_property
    def blocks(self) -> list[Block]:
        return self._blocks_of(self.renderer.text)

    def tables(self) -> Iterator[Table]:
        if any(start in self._text for start in _TABLE_STARTS):
            blocks = self._blocks_of("".join(_table_sections(self.renderer.text)))
            yield from read_tables(blocks, self._page, self.renderer.notes)

    def categories(self) -> Iterator[str]:
        namespaces = vocabulary(self._page.language).category_namespaces
        for prefix, name in _PREFIXED_LINK.findall(self.renderer.text):
            if prefix.strip().lower() in namespaces:
                yield normalise(html.unescape(name))

    def _blocks_of(self, stripped: str) -> list[Block]:
        return list(Outline(self._page).blocks(self.renderer.render(stripped)))


def _table_sections(text: str) -> Iterator[str]:
    """The sections that hold a table or a part of one, and only the headings of the others."""
    start, heading = 0, ""
    for following in (*HEADING.finditer(text), None):
        section = text[start : following.start() if following else None]
        has_table = any(mark in section for mark in (*_TABLE_STARTS, "\n|-", "\n|}", "</table"))
        yield section if has_table else heading + "\n"
        if following:
            start, heading = following.start(), following[0]
