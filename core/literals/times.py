"""Single dates."""

from functools import lru_cache

from core.literals.date_grammar import DateParts, date_grammar
from core.literals.language import tidy
from core.literals.model import WrittenTime
from core.literals.numerals import CACHE_SIZE, may_hold_value
from core.wikibase.dates import exists
from core.wikibase.values import CENTURY, DECADE, GREGORIAN, JULIAN, Time

FIRST_GREGORIAN_DAY = (1582, 10, 15)
LAST_YEAR = 2100
_MAX_YEARS_OVER_CENTURY = 10


def parse_time(text: str, language: str) -> WrittenTime | None:
    """The date that the whole text is, at its written precision; None if in any doubt."""
    return _parse_time(text, language) if may_hold_value(text) else None


@lru_cache(CACHE_SIZE)
def _parse_time(text: str, language: str) -> WrittenTime | None:
    text = tidy(text)
    grammar = date_grammar(language)
    match = grammar.whole.fullmatch(text)
    parts = grammar.parts(match) if match else _iso_month(text)
    return written_time(parts) if parts else None


def _iso_month(text: str) -> DateParts | None:
    """`1975-05`, unless it could be a range of years, as `2003-07` could."""
    year, _, month = text.partition("-")
    if (len(year), len(month)) != (4, 2) or not (year + month).isdecimal():
        return None
    if not int(month) or abbreviated_year(int(year), int(month)):
        return None
    return DateParts(int(year), int(month))


def abbreviated_year(start: int, last_digits: int) -> int | None:
    """The year that `95` means after 1990, or `02` after 1998."""
    year = start + ((last_digits - start) % 100 or 100)
    plausible = year // 100 == start // 100 or year - start <= _MAX_YEARS_OVER_CENTURY
    return year if plausible else None


def written_time(parts: DateParts) -> WrittenTime | None:
    """The date that the parts make, unless it is impossible or may be no date at all."""
    time = _century(parts) if parts.century else _decade(parts) if parts.decade else _date(parts)
    return WrittenTime(time, parts.circa) if time else None


def _century(parts: DateParts) -> Time:
    # 1801 is in the 19th century however centuries are counted; 1900 is not.
    return _coarse(parts, parts.century * 100 - 99, CENTURY)


def _decade(parts: DateParts) -> Time | None:
    may_be_century = parts.decade % 100 == 0 and parts.decade != 2000
    if may_be_century or parts.decade > LAST_YEAR or (parts.decade < 1000 and not parts.sign):
        return None
    return _coarse(parts, parts.decade, DECADE)


def _coarse(parts: DateParts, year: int, precision: int) -> Time:
    time = _in_calendar(parts, year)
    return Time(time.time, precision, time.calendar)


def _date(parts: DateParts) -> Time | None:
    # The smaller a number, the more must show that it is a year.
    least = 1 if parts.sign else 100 if parts.month or parts.marked else 1000
    if parts.year < least or (parts.year > LAST_YEAR and parts.sign >= 0):
        return None
    time = _in_calendar(parts, parts.year)
    return time if exists(time) else None


def _in_calendar(parts: DateParts, year: int) -> Time:
    date = (year * (parts.sign or 1), parts.month, parts.day)
    usual = JULIAN if date < FIRST_GREGORIAN_DAY else GREGORIAN
    return Time.of(*date, parts.calendar or usual)
