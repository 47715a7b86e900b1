"""A page's paragraphs, tables and infoboxes in order, each under its headings."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from core.documents.html.text import TextBuilder
from core.documents.html.tree import Element, classes, is_hidden
from core.documents.model import Page, Text

_HEADINGS = {"h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_PARAGRAPH_TAGS = {"p", "li", "dd", "dt"}
_BLOCK_TAGS = (*_PARAGRAPH_TAGS, *_HEADINGS, "div", "table")
_FURNITURE_TAGS = {"head", "script", "style", "nav", "footer", "figure", "noscript", "h1"}
_FURNITURE_CLASSES = {
    "navbox", "vertical-navbox", "navbox-inner", "navbox-styles", "sidebar", "metadata", "ambox",
    "mbox-small", "toc", "thumb", "gallery", "hatnote", "dablink", "rellink", "references",
    "succession-box", "sistersitebox", "noprint", "printfooter", "catlinks", "persondata",
    "navigation-not-searchable", "mw-jump-link", "bandeau-container", "navigation-only", "portal",
    "shortdescription", "mw-authority-control", "clade", "routemap", "chessboard", "ahnentafel",
}  # fmt: skip
_INFOBOX_CLASSES = {"infobox", "infobox_v2", "infobox_v3", "sinottico"}


class Block(Struct, frozen=True):
    """An element that holds a part of the page."""

    kind: Literal["paragraph", "table", "infobox"]
    element: Element
    headings: tuple[str, ...]
    anchor: str | None


class Outline:
    """Walks a page, leaving out navigation, notices, pictures and the list of footnotes."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._open: dict[int, str] = {}
        self._headings: tuple[str, ...] = ()
        self._anchor: str | None = None

    def blocks(self, parent: Element, prose: bool = True) -> Iterator[Block]:
        """The blocks inside `parent`; paragraphs among them only where there can be `prose`."""
        for element in parent:
            tag, names = element.tag, classes(element)
            if tag in _FURNITURE_TAGS or not _FURNITURE_CLASSES.isdisjoint(names):
                continue
            if tag in _HEADINGS:
                self._enter(element)
            elif not _INFOBOX_CLASSES.isdisjoint(names):
                yield self._block("infobox", element)
            elif tag == "table":
                yield from self._table(element, prose)
            else:
                if prose and _is_paragraph(element):
                    yield self._block("paragraph", element)
                if _has(element, *_BLOCK_TAGS):
                    yield from self.blocks(element, prose and not is_hidden(element))

    def _table(self, table: Element, prose: bool) -> Iterator[Block]:
        lays_out = table.get("role") == "presentation" or "multicol" in classes(table)
        if not lays_out and not is_hidden(table):
            yield self._block("table", table)
        holds_prose = prose and (lays_out or not _has(table, "th"))
        if holds_prose or _has(table, "table", *_HEADINGS):
            yield from self.blocks(table, holds_prose)

    def _block(self, kind: Literal["paragraph", "table", "infobox"], element: Element) -> Block:
        return Block(kind, element, self._headings, self._anchor)

    def _enter(self, heading: Element) -> None:
        level = _HEADINGS[heading.tag]
        title = TextBuilder(self._page, lambda _: ()).read(heading, Text).text
        self._open = {n: text for n, text in self._open.items() if n < level} | {level: title}
        self._headings = tuple(self._open.values())
        headline = next((s for s in heading.iter("span") if "mw-headline" in classes(s)), heading)
        self._anchor = headline.get("id") or (title.replace(" ", "_") if self._page.site else None)


def _has(element: Element, *tags: str) -> bool:
    return len(element) > 0 and next(element.iterdescendants(*tags), None) is not None


def _is_paragraph(element: Element) -> bool:
    if element.tag in ("div", "blockquote"):
        return not is_hidden(element) and not _has(element, *_BLOCK_TAGS)
    # An item that holds paragraphs is read through them.
    return element.tag in _PARAGRAPH_TAGS and not is_hidden(element) and element.find("p") is None
