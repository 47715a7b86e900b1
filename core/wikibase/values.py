"""Wikibase data values.

`==` compares spelling; `core.wikibase.compare` compares meaning.
"""

from decimal import Decimal
from typing import Self

from msgspec import Struct

GREGORIAN = "Q1985727"
JULIAN = "Q1985786"
EARTH = "Q2"

MILLENNIUM, CENTURY, DECADE, YEAR, MONTH, DAY = range(6, 12)


class Record(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Immutable, hashable, and stored by position: add new fields at the end, with a default."""


class EntityId(Record, frozen=True, tag=0):
    """An item, property, lexeme, form, sense or schema, such as `Q42`."""

    id: str


class String(Record, frozen=True, tag=1):
    """A string, URL, external identifier, file name or formula."""

    text: str


class Monolingual(Record, frozen=True, tag=2):
    """Text in one language."""

    text: str
    language: str


class Time(Record, frozen=True, tag=3):
    """A date as Wikibase spells it (`+1902-00-00T00:00:00Z`); 1 BCE is year -1."""

    time: str
    precision: int
    calendar: str = GREGORIAN
    timezone: int = 0
    before: int = 0
    after: int = 0

    @classmethod
    def of(cls, year: int, month: int = 0, day: int = 0, calendar: str = GREGORIAN) -> Self:
        """A date as precise as the parts given."""
        precision = DAY if day else MONTH if month else YEAR
        return cls(f"{year:+05d}-{month:02d}-{day:02d}T00:00:00Z", precision, calendar)

    @property
    def year(self) -> int:
        return int(self.time[:-16])

    @property
    def month(self) -> int:
        """The month, or 0 where the precision is coarser."""
        return int(self.time[-15:-13]) if self.precision >= MONTH else 0

    @property
    def day(self) -> int:
        """The day of the month, or 0 where the precision is coarser."""
        return int(self.time[-12:-10]) if self.precision >= DAY else 0


class Quantity(Record, frozen=True, tag=4):
    """A signed decimal (`+1.80`) with its unit item, or None for a plain number."""

    amount: str
    unit: str | None = None
    lower: str | None = None
    upper: str | None = None

    @classmethod
    def of(cls, number: Decimal | int | str, unit: str | None = None) -> Self:
        """A quantity with the digits as written."""
        return cls(f"{Decimal(number):+f}", unit)

    @property
    def number(self) -> Decimal:
        return Decimal(self.amount)


class Coordinate(Record, frozen=True, tag=5):
    """A position in degrees; old values may lack a precision."""

    latitude: float
    longitude: float
    precision: float | None = None
    globe: str = EARTH


class SomeValue(Record, frozen=True, tag=6):
    """A value exists but is unknown."""


class NoValue(Record, frozen=True, tag=7):
    """There is no value."""


Value = EntityId | String | Monolingual | Time | Quantity | Coordinate | SomeValue | NoValue
