"""A table's mapping as editors see and confirm it, and the table as it is kept for them."""

import zlib
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.documents.model import Cell, Page, Table

# A column's number; "page", "office" or "year", which each table fills in for itself; or an item.
End = int | str
ROLES = ("page", "office", "year")
Basis = Literal["guessed", "confirmed", "inherited"]

MAX_PACKED_BYTES = 1_000_000


class Rule(Struct, frozen=True):
    """The statement that each row makes."""

    subject: End
    property: str
    value: End
    qualifiers: tuple[tuple[str, End], ...] = ()

    def ends(self) -> list[End]:
        return [self.subject, self.value, *(end for _, end in self.qualifiers)]

    def properties(self) -> list[str]:
        return [self.property, *(key for key, _ in self.qualifiers)]


class TableMapping(Struct, frozen=True):
    """All that a table means. A column that no rule names means nothing."""

    rules: tuple[Rule, ...] = ()
    types: dict[int, str] = {}  # the class that a column's items must be of


class Likeness(Struct, frozen=True):
    """What tells a table from others, and which others are like it."""

    id: str  # the same in a new revision, while its header and headings stay
    family: str  # of its header and of its page's title, less numbers and proper names
    page: str
    section: str  # its headings and caption, less numbers
    kinds: tuple[str, ...]  # what each column mostly holds


class Confirmation(Struct, frozen=True):
    """An editor's word on one table."""

    table: Likeness
    mapping: TableMapping
    user: str
    time: str = ""


class Proposal(Struct, frozen=True):
    """A rule with its support. The rows were made by those that are `in_use`."""

    rule: Rule
    in_use: bool
    doubt: str | None = None
    confidence: float | None = None  # the reader's; None if only an editor proposed it
    agreeing: int = 0
    differing: int = 0


class Outline(Struct, frozen=True):
    """What the review page draws."""

    url: str | None
    headings: tuple[str, ...]
    header: tuple[str, ...]
    samples: tuple[tuple[str, ...], ...]
    rows: int
    constants: tuple[str, ...]  # the ends that it has, other than columns
    labels: dict[str, str]  # of those, of the classes and of the properties
    proposals: tuple[Proposal, ...]
    types: dict[int, str]  # the reader's guesses
    confirmed_types: dict[int, str]
    author: str | None = None  # of the mapping in use
    author_page: str | None = None  # the page on which they confirmed it


class Described(Struct, frozen=True):
    """A table that was read, with all that it takes to show it and to make its rows again."""

    likeness: Likeness
    group: str
    basis: Basis
    outline: Outline
    packed: bytes


class Original(Struct, frozen=True):
    """A table as it was read, and the threshold of that run."""

    page: Page
    table: Table
    min_confidence: float


def pack(original: Original) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(original), 1)


def unpack(packed: bytes) -> Original:
    """A cell that spans columns becomes one object again, which is how readers know it."""
    original = msgspec.msgpack.decode(zlib.decompress(packed), type=Original)
    spanning: dict[Cell, Cell] = {}

    def joined(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple(spanning.setdefault(c, c) if c.spans_columns else c for c in cells)

    table = original.table
    rows = tuple(replace(row, cells=joined(row.cells)) for row in table.rows)
    return replace(original, table=replace(table, header=joined(table.header), rows=rows))
