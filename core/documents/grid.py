"""Cells with row and column spans, laid out as a rectangle."""

from collections.abc import Sequence

from msgspec import Struct

from core.documents import limits
from core.documents.model import Cell

EMPTY = Cell()
UNPLACED = Cell(unknown=True)


class SpanningCell(Struct, frozen=True):
    """A cell as the page writes it."""

    cell: Cell
    rows: int = 1
    columns: int = 1
    doubtful: bool = False  # an unknown template is in it or in its attributes


class WrittenRow(Struct, frozen=True):
    """A row as the page writes it."""

    cells: Sequence[SpanningCell]
    aside: bool = False  # marked as a footer, or as a remark on the row above


class GridRow(Struct):
    """A row with one cell for each column."""

    cells: list[Cell]
    own: list[Cell]  # those written in this row, once each
    aside: bool


def expand_spans(rows: Sequence[WrittenRow], room: int = limits.TABLE_CELLS) -> list[GridRow]:
    """Lay rows out as a browser does: a span stops at the table's edge.

    `room` is how many more cells the page may have.
    """
    slots: list[dict[int, Cell]] = [{} for _ in rows]
    starts: set[int] = set()
    spent = limits.TABLE_CELLS - room
    filled = 0
    for number, row in enumerate(rows):
        column = 0
        for written in row.cells:
            while column in slots[number]:
                column += 1
            starts.add(column)
            covered = slots[number : number + written.rows]
            filled += len(covered) * written.columns
            limits.check(spent + filled, limits.TABLE_CELLS, "table cells")
            for taken in covered:
                for place in range(column, column + written.columns):
                    taken.setdefault(place, written.cell)
            column += written.columns
    limits.check(spent + len(starts) * len(rows), limits.TABLE_CELLS, "table cells")
    columns = sorted(starts)  # where no cell starts there is no column to see
    _blank_doubtful_cells(rows, slots, columns)
    return [
        GridRow([taken.get(n, EMPTY) for n in columns], [c.cell for c in row.cells], row.aside)
        for row, taken in zip(rows, slots, strict=True)
        if row.cells
    ]


def _blank_doubtful_cells(
    rows: Sequence[WrittenRow], slots: list[dict[int, Cell]], columns: list[int]
) -> None:
    """Give up on cells that an unknown template may have pushed aside.

    Such a template can write several cells, a span or a new row. It shows in a row of the wrong
    length: nothing from the template onwards has a known column, there and in the rows below
    that it may reach.
    """
    doubtful = {id(written.cell) for row in rows for written in row.cells if written.doubtful}
    if not doubtful:
        return
    header = next((taken for row, taken in zip(rows, slots, strict=True) if len(row.cells) > 1), {})
    is_header = header and all(cell.is_header for cell in header.values())
    width = min(len(header), columns[-1] + 1) if is_header else columns[-1] + 1
    doubt_from: int | None = None
    doubt_until = 0
    for number, (row, taken) in enumerate(zip(rows, slots, strict=True)):
        if not taken:
            continue
        unknown = [column for column, cell in taken.items() if id(cell) in doubtful]
        # A title across the table is often written wider than the table.
        fits = len(taken) == width or (len(taken) > width and (len(row.cells) == 1 or not unknown))
        if fits and number >= doubt_until:
            doubt_from = min(unknown, default=None)
            continue
        doubt_from = min(unknown if doubt_from is None else [*unknown, doubt_from], default=None)
        if doubt_from is not None:
            taken.update((column, UNPLACED) for column in columns if column >= doubt_from)
            doubt_until = max([doubt_until, *(number + written.rows for written in row.cells)])
