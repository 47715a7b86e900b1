"""HTML as a Document."""

from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote

from core.documents import limits
from core.documents.html.citations import Notes
from core.documents.html.infoboxes import read_infoboxes
from core.documents.html.outline import Block, Outline
from core.documents.html.prose import read_paragraphs, read_sources
from core.documents.html.tables import read_tables
from core.documents.html.tree import Element, parse_html
from core.documents.model import Document, Page, Template
from core.documents.titles import normalise
from core.documents.wikitext.parsoid import read_transclusions
from core.lazy import Lazy


def from_html(html: str, page: Page) -> Document:
    """Read HTML as a wiki serves it, as Parsoid writes it, or from any other site.

    Each part is read when first used, and may raise LimitError then.
    """
    limits.check(len(html), limits.HTML_CHARACTERS, "characters of HTML")
    source = _Source(html, page)
    notes = Notes(page, source.find)
    return Document(
        page,
        tables=Lazy(lambda: read_tables(source.blocks, page, notes)),
        paragraphs=Lazy(lambda: read_paragraphs(source.blocks, page, notes)),
        templates=Lazy(lambda: source.templates(notes)),
        categories=Lazy(lambda: dict.fromkeys(source.categories())),
        sources=Lazy(lambda: read_sources(source.blocks, page, notes)),
    )


class _Source:
    def __init__(self, html: str, page: Page) -> None:
        self._html = html
        self._page = page

    @cached_property
    def _root(self) -> Element:
        return parse_html(self._html)

    @cached_property
    def _notes_by_id(self) -> dict[str, Element]:
        elements = self._root.iter("li", "cite", "span")
        found = {name: element for element in elements if (name := element.get("id"))}
        # Wikitext in a template's parameter knows a named footnote without its number.
        named = {n.rpartition("-")[0]: e for n, e in found.items() if n.startswith("cite_note-")}
        return named | found

    @cached_property
    def blocks(self) -> list[Block]:
        content = (div for div in self._root.iter("div") if div.get("id") == "mw-content-text")
        return list(Outline(self._page).blocks(next(content, self._root)))

    def find(self, note_id: str) -> Element | None:
        return self._notes_by_id.get(note_id)

    def templates(self, notes: Notes) -> list[Template]:
        with_parameters = list(read_transclusions(self._root, self._page, self.find))
        return with_parameters or list(read_infoboxes(self.blocks, self._page, notes))

    def categories(self) -> Iterator[str]:
        from_parsoid = self._root.iterfind(".//link[@rel='mw:PageProp/Category']")
        as_served = self._root.iterfind(".//div[@id='mw-normal-catlinks']//li/a")
        for link in from_parsoid:
            target = link.get("href", "").partition("#")[0].partition("?")[0]
            yield normalise(unquote(target).partition(":")[2])
        for link in as_served:
            yield normalise(link.text or "")
