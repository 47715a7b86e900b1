"""Tables whose cells know their items and literals."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from core.documents.model import Cell, Document, Link, Page, Table, Text
from core.kb import KnowledgeBase
from core.linking.links import Linked, page_item, resolve_links
from core.literals import (
    Period,
    WrittenTime,
    parse_coordinate,
    parse_period,
    parse_quantity,
    parse_time,
)
from core.wikibase import Coordinate, Entity, Quantity


class Mention(Struct, frozen=True):
    """A span of a cell that names something. Its item is safe to use if it has no `problem`."""

    start: int
    end: int
    link: Link | None  # None for plain text that was linked by its name
    linked: Linked


@dataclass(frozen=True)
class LinkedCell:
    """A cell, the items that it names, and its whole text as a literal (parsed on first use)."""

    cell: Cell
    mentions: tuple[Mention, ...]
    language: str
    header: str

    @cached_property
    def text(self) -> str:
        return self.cell.text.strip()

    @cached_property
    def items(self) -> tuple[str, ...]:
        """The items meant, doubtful ones too. A flag beside a name is only decoration."""
        named = [m for m in self.mentions if not (m.link and m.link.flag and m.start == m.end)]
        mentions = named if named or self.text else self.mentions
        return tuple(dict.fromkeys(m.linked.item for m in mentions if m.linked.item))

    @cached_property
    def time(self) -> WrittenTime | None:
        return parse_time(self.text, self.language) if self._may_be_literal else None

    @cached_property
    def period(self) -> Period | None:
        return parse_period(self.text, self.language) if self._may_be_literal else None

    @cached_property
    def quantity(self) -> Quantity | None:
        if not self._may_be_literal:
            return None
        return parse_quantity(self.text, self.language, self.header)

    @cached_property
    def coordinate(self) -> Coordinate | None:
        return parse_coordinate(self.text, self.language) if self._may_be_literal else None

    @cached_property
    def _may_be_literal(self) -> bool:
        return not self.cell.unknown and any(map(str.isdigit, self.text))


LinkedRow = tuple[LinkedCell, ...]


@dataclass(frozen=True)
class LinkedTable:
    """A table with `rows[r][c]` standing for `table.rows[r].cells[c]`."""

    page: Page
    table: Table
    rows: tuple[LinkedRow, ...]
    subject: Linked  # the page's own item
    entities: Mapping[str, Entity]  # of the page's item and every item mentioned, where known


def link_tables(document: Document, kb: KnowledgeBase) -> list[LinkedTable]:
    """Link every table of a document, asking the knowledge base in a few batches."""
    tables = list(document.tables)
    if not tables:
        return []
    page = document.page
    subject = page_item(kb, page)
    links = dict.fromkeys(link for table in tables for link in _links(_cells(table)))
    resolved = resolve_links(kb, page.site, list(links))
    items = {linked.item for linked in (subject, *resolved.values()) if linked.item}
    entities = kb.entities(sorted(items))
    return [
        LinkedTable(page, table, _rows(table, page.language, resolved), subject, entities)
        for table in tables
    ]


def _cells(table: Table) -> Iterator[Cell]:
    return (cell for row in table.rows for cell in row.cells)


def _links(texts: Iterable[Text]) -> Iterator[Link]:
    return (link for text in texts for link in text.links if link.title or link.item)


def _rows(table: Table, language: str, resolved: Mapping[Link, Linked]) -> tuple[LinkedRow, ...]:
    def link_cell(cell: Cell, header: Cell) -> LinkedCell:
        mentions = (Mention(link.start, link.end, link, resolved[link]) for link in _links([cell]))
        return LinkedCell(cell, tuple(mentions), language, header.text)

    return tuple(tuple(map(link_cell, row.cells, table.header)) for row in table.rows)
