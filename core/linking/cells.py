"""A cell that knows its items and its literal."""

import re
from functools import cached_property

from msgspec import Struct

from core.documents.model import Cell, Link
from core.linking.links import Linked
from core.literals import (
    Period,
    WrittenTime,
    parse_coordinate,
    parse_period,
    parse_quantity,
    parse_time,
)
from core.suggestions.model import Reason
from core.wikibase import Coordinate, Quantity

_DIGIT = re.compile(r"\d")


class Mention(Struct, frozen=True):
    """A span of a cell that names something. Its item is safe to use if it has no `problem`."""

    start: int
    end: int
    link: Link | None  # None for plain text that was linked by its name
    linked: Linked


class LinkedCell:
    """A cell, the items that it names, and its whole text as a literal (parsed on first use)."""

    def __init__(self, cell: Cell, mentions: tuple[Mention, ...], language: str, header: str):
        self.cell = cell
        self.mentions = mentions
        self.language = language
        self.header = header
        self.text = cell.text.strip()
        self.has_digits = not cell.unknown and _DIGIT.search(self.text) is not None
        self.items = _meant(mentions, self.text) if mentions else ()  # doubtful ones too

    def with_mentions(self, mentions: tuple[Mention, ...]) -> "LinkedCell":
        return LinkedCell(self.cell, mentions, self.language, self.header)

    @cached_property
    def time(self) -> WrittenTime | None:
        return parse_time(self.text, self.language) if self.has_digits else None

    @cached_property
    def period(self) -> Period | None:
        return parse_period(self.text, self.language) if self.has_digits else None

    @cached_property
    def quantity(self) -> Quantity | None:
        return parse_quantity(self.text, self.language, self.header) if self.has_digits else None

    @cached_property
    def coordinate(self) -> Coordinate | None:
        return parse_coordinate(self.text, self.language) if self.has_digits else None


def _meant(mentions: tuple[Mention, ...], text: str) -> tuple[str, ...]:
    """An icon stands for its item only in a cell with no words; beside a name it is decoration."""
    meant = (m.linked for m in mentions if m.start < m.end or not text)
    return tuple(
        {item: None for item, problem in meant if item and problem is not Reason.WRONG_KIND}
    )


LinkedRow = tuple[LinkedCell, ...]
