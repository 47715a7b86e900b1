"""What the parsers return, beside plain Wikibase values."""

from typing import Generic, TypeVar

from msgspec import Struct

from core.wikibase import Time

T = TypeVar("T")


class WrittenTime(Struct, frozen=True):
    """A date at the precision it was written with."""

    time: Time
    circa: bool = False


class Period(Struct, frozen=True):
    """A range of dates, which may be open at one end."""

    start: WrittenTime | None
    end: WrittenTime | None
    ongoing: bool = False
    maybe_season: bool = False  # "1990–91" may name one season, not a start and an end


class Found(Struct, Generic[T], frozen=True):
    """A value at `[start, end)` in running text."""

    start: int
    end: int
    value: T
