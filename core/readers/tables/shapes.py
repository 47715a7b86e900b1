"""Tables that are not one record a row: those that can be rearranged, and those that cannot."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec.structs import replace

from core.documents.model import Cell, Row, Table, Text

SECTION_HEADER = "§"


def reshape(table: Table) -> Table:
    """One record a row: turned if it lies on its side, unwrapped, and its sections a column."""
    if not table.rows:
        return table
    return _with_sections(_unwrapped(_turned(table) if _is_on_its_side(table) else table))


def is_relation(table: Table) -> bool:
    """False for brackets, cross tables, calendars and whatever else has no records."""
    return bool(table.rows and table.header) and not (
        _is_cross_table(table) or _is_bracket(table) or _is_calendar(table)
    )


def _look(cell: Cell) -> str:
    text = cell.text.strip()
    if text[:1].isdigit() or text[-1:].isdigit():
        return "number" if text.replace(",", "").replace(".", "").isdigit() else "figure"
    return "link" if cell.links else "text" if text else ""


def _sameness(lines: Iterable[Sequence[Cell]]) -> float:
    """How much the cells of each line look alike, from 0 to 1."""
    looks = (Counter(filter(None, map(_look, line))) for line in lines)
    return fmean([max(seen.values()) / seen.total() for seen in looks if seen] or [0])


def _is_on_its_side(table: Table) -> bool:
    """Attributes run down the first column, and cells resemble their row more than their column."""
    labels = [row.cells[0] for row in table.rows]
    if len(table.header) < 3 or not 2 <= len(labels) <= 40:
        return False
    if any(_look(cell) in ("number", "") for cell in labels) or _sameness([table.header[1:]]) < 0.8:
        return False
    body = [row.cells[1:] for row in table.rows]
    return _sameness(body) > _sameness(zip(*body, strict=True)) + 0.15


def _turned(table: Table) -> Table:
    header, *rows = zip(table.header, *(row.cells for row in table.rows), strict=True)
    return replace(table, header=header, rows=tuple(map(Row, rows)))


def _unwrapped(table: Table) -> Table:
    """Stack blocks that stand side by side under the same headers, perhaps with a gap between."""
    columns = [
        column
        for column, cell in enumerate(table.header)
        if cell.text.strip() or any(_look(row.cells[column]) for row in table.rows)
    ]
    names = [table.header[column].text.strip() for column in columns]
    for width in range(2, len(names) // 2 + 1):
        if len(set(names[:width])) > 1 and names == names[:width] * (len(names) // width):
            blocks = [columns[start : start + width] for start in range(0, len(columns), width)]
            rows = (
                Row(tuple(row.cells[column] for column in block), row.section)
                for block in blocks
                for row in table.rows
            )
            header = tuple(table.header[column] for column in blocks[0])
            return replace(table, header=header, rows=tuple(r for r in rows if _is_filled(r)))
    return table


def _is_filled(row: Row) -> bool:
    return any(map(_look, row.cells))


def _with_sections(table: Table) -> Table:
    """Section rows that name items or years are a value of each row below them."""
    sections = {row.section for row in table.rows if row.section}
    if not any(section.links or section.text[:4].isdigit() for section in sections):
        return table
    cells = {s: Cell(s.text, s.links, s.footnotes, unknown=s.unknown) for s in (*sections, Text())}
    rows = (Row((*row.cells, cells[row.section or Text()]), row.section) for row in table.rows)
    return replace(table, header=(*table.header, Cell(SECTION_HEADER)), rows=tuple(rows))


def _names(cells: Iterable[Cell]) -> set[str]:
    """Links count too, because a cross table abbreviates its headers."""
    return {
        name
        for cell in cells
        for name in (cell.text.strip(), *(link.title or link.item for link in cell.links))
        if name and not name[0].isdigit()
    }


def _is_cross_table(table: Table) -> bool:
    """The same things head the columns and the rows."""
    if not 3 <= len(table.rows) <= len(table.header):
        return False
    down = _names(cell for row in table.rows for cell in row.cells[:2])
    repeated = sum(bool(_names([cell]) & down) for cell in table.header)
    return repeated >= max(3, 0.6 * len(table.header))


def _is_bracket(table: Table) -> bool:
    """Mostly air: even the fullest column has gaps in most of its rows."""
    filled = (
        sum(bool(_look(row.cells[c])) for row in table.rows) for c in range(len(table.header))
    )
    return all(count <= 0.5 * len(table.rows) for count in filled)


def _is_calendar(table: Table) -> bool:
    """Seven columns, with days of the month that run on from one row to the next."""
    if len(table.header) != 7:
        return False
    starts = [cell.text.split(maxsplit=1)[:1] for row in table.rows for cell in row.cells]
    days = [start[0] for start in starts if start]
    return days[:28] == [str(day) for day in range(1, 29)]
