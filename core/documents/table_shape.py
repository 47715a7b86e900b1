"""Tell a grid's header, section, total and footer rows from its data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from core.documents.grid import GridRow
from core.documents.model import Cell, Footnote, Link, Row, Span, Table, Text
from core.documents.vocabulary import Vocabulary

_LONGEST_SECTION_TITLE = 100  # a longer full-width cell is a remark, such as an episode's plot
_NUMBER = re.compile(r"[\d\s.,%+−–—/()-]+")
_BRACKETS = re.compile(r"\([^()]*\)")


@dataclass
class _Part:
    """Rows under one header."""

    header: dict[tuple[str, ...], GridRow] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    title: list[Cell] = field(default_factory=list)  # full-width rows above the header
    footer: list[Cell] = field(default_factory=list)  # full-width rows below the last data
    section: Text | None = None


def shape_tables(grid: Sequence[GridRow], words: Vocabulary) -> Iterator[Table]:
    """The tables in a grid: one, or more where another header or title starts further down."""
    parts = [_Part()]
    for row in grid:
        part = parts[-1]
        if banner := _banner(row):
            _add_banner(part, banner, row.aside)
        elif not any(cell.text or cell.links for cell in row.own):
            continue
        elif not part.rows and _is_header(row, first=not part.header):
            part.header[_texts(row)] = row
            part.title += part.footer
            part.footer, part.section = [], None
        elif row.aside or is_total(row.own, words):
            continue
        elif not _is_header(row, first=False):
            part.rows.append(Row(tuple(row.cells), part.section))
            part.footer = []
        elif _texts(row) not in part.header or (part.title and part.footer):
            parts.append(_Part({_texts(row): row}, title=part.footer))
            part.footer = []
    return (_table(part) for part in parts if part.rows)


def _add_banner(part: _Part, banner: Cell, aside: bool) -> None:
    part.footer.append(banner)
    if not aside and (banner.is_header or len(banner.text) <= _LONGEST_SECTION_TITLE):
        part.section = banner


def _texts(row: GridRow) -> tuple[str, ...]:
    return tuple(cell.text for cell in row.cells)


def _banner(row: GridRow) -> Cell | None:
    """The one cell of a row that runs across the table, or nearly so."""
    filled = [cell for cell in row.own if cell.text or cell.unknown]
    width = len(row.cells)
    if len(filled) != 1 or width == 1 or not filled[0].spans_columns:
        return None
    covered = sum(cell is filled[0] for cell in row.cells)
    others = any(cell.text and cell is not filled[0] for cell in row.cells)
    if others:  # a remark beside a cell that reaches down from the row above
        return filled[0] if row.aside else None
    return filled[0] if covered == width or covered > max(2, width / 2) else None


def _is_header(row: GridRow, first: bool) -> bool:
    filled = [cell for cell in row.own if cell.text or cell.unknown]
    if all(cell.is_header for cell in filled) and any(cell.is_header for cell in row.own):
        # A data row may have nothing but its row header filled in.
        return (
            len(filled) > 1
            or (first and row.cells[-1].is_header)
            or all(cell.is_header for cell in row.cells)
        )
    if not first or len(filled) < 2:
        return False
    # Older tables write their header in ordinary cells, in bold or on a colour.
    words = [cell for cell in filled if not _NUMBER.fullmatch(cell.text)]
    bold = sum(cell.is_header or _is_bold(cell) for cell in words)
    coloured = sum(bool(cell.background and not cell.links) for cell in words)
    return bold == len(filled) or coloured == len(row.own)


def _is_bold(cell: Cell) -> bool:
    bold = sum(end - start + 1 for start, end in cell.bold)
    return bold > len(cell.text)


def is_total(cells: Sequence[Cell], words: Vocabulary) -> bool:
    """Whether a row sums up others: by its label, or as numbers written in header cells."""
    filled = [cell for cell in cells if cell.text]
    for cell in filled[:2]:
        if len(cell.text) > _LONGEST_SECTION_TITLE or (cell.italic and not cell.spans_columns):
            continue
        label = _BRACKETS.sub("", cell.text).strip(" :").lower()
        if label in words.totals and not cell.links:
            return True
        stands_out = cell.spans_columns or ((cell.is_header or _is_bold(cell)) and not cell.links)
        if stands_out and not words.totals.isdisjoint(label.split()[:1] + label.split()[-1:]):
            return True
    if not all(cell.is_header for cell in filled):
        return False
    numbers = sum(bool(_NUMBER.fullmatch(cell.text)) for cell in filled)
    return len(filled) > 1 and numbers * 2 >= len(filled)


def _table(part: _Part) -> Table:
    columns = range(len(part.rows[0].cells))
    header = [_stack([row.cells[n] for row in part.header.values()]) for n in columns]
    rows = part.rows
    used = len(header)
    while used > 1 and not (header[used - 1].text or any(_holds(r, used - 1) for r in rows)):
        used -= 1
    if used < len(header):  # a stray cell at the end of a row makes no column
        rows = [Row(row.cells[:used], row.section) for row in rows]
    return Table(
        0,
        tuple(header[:used]),
        tuple(rows),
        caption=join_lines(part.title) if part.title else None,
        after=join_lines(part.footer) if part.footer else None,
    )


def _holds(row: Row, column: int) -> bool:
    cell = row.cells[column]
    return bool(cell.text or cell.links or cell.footnotes) and cell is not row.cells[column - 1]


def _stack(cells: list[Cell]) -> Cell:
    distinct = list({id(cell): cell for cell in cells}.values())
    joined = join_lines(distinct)
    spans_columns = bool(distinct) and distinct[-1].spans_columns
    return replace(joined, is_header=True, spans_columns=spans_columns)


def join_lines(texts: Sequence[Text]) -> Cell:
    """Texts one under another, with their links, footnotes and emphasis."""
    lines: list[str] = []
    links: list[Link] = []
    footnotes: list[Footnote] = []
    emphasis: tuple[list[Span], ...] = ([], [], [])
    length = 0
    for text in texts:
        shift = length + bool(lines and text.text)
        links += [replace(x, start=x.start + shift, end=x.end + shift) for x in text.links]
        footnotes += [Footnote(note.offset + shift, note.citation) for note in text.footnotes]
        for joined, spans in zip(emphasis, (text.bold, text.italic, text.struck), strict=True):
            joined += [(start + shift, end + shift) for start, end in spans]
        lines += [text.text] if text.text else []
        length = shift + len(text.text)
    bold, italic, struck = map(tuple, emphasis)
    unknown = any(text.unknown for text in texts)
    return Cell("\n".join(lines), tuple(links), tuple(footnotes), bold, italic, struck, unknown)
