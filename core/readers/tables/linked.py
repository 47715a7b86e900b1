"""Tables whose cells know their items and literals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from core.documents.model import Cell, Document, Link, Page, Table
from core.kb import KnowledgeBase
from core.linking.cells import LinkedCell, LinkedRow, Mention
from core.linking.links import Linked, resolve_links
from core.linking.names import find_names
from core.readers.tables.context import ContextValue, context_links, context_values, implied_office
from core.readers.tables.shapes import is_relation, reshape
from core.readers.tables.unlinked import NameLinker, plain_texts, repeat_links
from core.wikibase import Entity

__all__ = ["LinkedCell", "LinkedRow", "LinkedTable", "Mention", "link_tables"]

ENOUGH_ROWS = 25  # a shorter table borrows rows from tables with the same header


@dataclass(frozen=True)
class LinkedTable:
    """A table with `rows[r][c]` standing for `table.rows[r].cells[c]`."""

    page: Page
    table: Table
    rows: tuple[LinkedRow, ...]
    subject: Linked  # the page's own item
    entities: Mapping[str, Entity]  # of the context and of every item mentioned, where known
    context: tuple[ContextValue, ...] = ()
    borrowed: tuple[LinkedRow, ...] = ()  # from sibling tables, as evidence only


def link_tables(
    document: Document, kb: KnowledgeBase, *, rearrange: bool = True, by_name: bool = True
) -> list[LinkedTable]:
    """Link every table of a document, asking the knowledge base in a few batches.

    `rearrange` turns and unwraps tables, which renumbers their columns; `by_name` links plain text.
    """
    page = document.page
    tables = [reshape(table) if rearrange else table for table in document.tables]
    if not tables:
        return []
    own = Link(0, 0, page.title, item=page.item)
    around = [link for table in tables for link in context_links(page, table)]
    cells = (cell for table in tables for row in table.rows for cell in row.cells)
    resolved = resolve_links(kb, page.site, [own, *around, *_links(cells)])
    entities = kb.entities(sorted({linked.item for linked in resolved.values() if linked.item}))
    grids = [_rows(table, page.language, resolved) for table in tables]
    if by_name:
        grids = _link_names(kb, page, tables, grids, entities)
    office = implied_office(kb, page)
    siblings: dict[tuple[str, ...], list[Sequence[LinkedRow]]] = defaultdict(list)
    for table, rows in zip(tables, grids, strict=True):
        siblings[_header(table)].append(rows)
    return [
        LinkedTable(
            page,
            table,
            tuple(rows),
            resolved[own],
            entities,
            context_values(page, table, resolved[own], office, resolved),
            _borrowed(rows, siblings[_header(table)]) if any(_header(table)) else (),
        )
        for table, rows in zip(tables, grids, strict=True)
    ]


def _header(table: Table) -> tuple[str, ...]:
    return tuple(cell.text.strip() for cell in table.header)


def _links(cells: Iterable[Cell]) -> Iterator[Link]:
    return (link for cell in cells for link in cell.links if link.title or link.item)


def _rows(table: Table, language: str, resolved: Mapping[Link, Linked]) -> list[LinkedRow]:
    def link_cell(cell: Cell, header: Cell) -> LinkedCell:
        links = _links([cell]) if cell.links else ()
        mentions = tuple([Mention(link.start, link.end, link, resolved[link]) for link in links])
        return LinkedCell(cell, mentions, language, header.text)

    return [tuple(map(link_cell, row.cells, table.header)) for row in table.rows]


def _link_names(
    kb: KnowledgeBase,
    page: Page,
    tables: list[Table],
    grids: list[list[LinkedRow]],
    entities: dict[str, Entity],
) -> list[list[LinkedRow]]:
    """Link the plain cells, and add the items that they may name to `entities`."""
    relations = {i: repeat_links(grids[i]) for i, table in enumerate(tables) if is_relation(table)}
    names = find_names(kb, chain.from_iterable(map(plain_texts, relations.values())), page)
    entities |= kb.entities(item for found in names.values() for n in found for item in n.items)
    linker = NameLinker(names, entities, page)
    return [
        linker.link(tables[i].header, relations[i]) if i in relations else rows
        for i, rows in enumerate(grids)
    ]


def _borrowed(
    rows: Sequence[LinkedRow], siblings: list[Sequence[LinkedRow]]
) -> tuple[LinkedRow, ...]:
    others = (row for sibling in siblings if sibling is not rows for row in sibling)
    return tuple(islice(others, max(0, ENOUGH_ROWS - len(rows))))
