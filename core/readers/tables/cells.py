"""A cell that knows its items and its literal."""

from dataclasses import dataclass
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
        named = [m for m in self.mentions if m.start < m.end]
        mentions = named if named or self.text else self.mentions
        fitting = (m.linked.item for m in mentions if m.linked.problem is not Reason.WRONG_KIND)
        return tuple(dict.fromkeys(filter(None, fitting)))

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
