"""Ranges of dates."""

import re
from functools import lru_cache

from msgspec.structs import replace

from core.literals.date_grammar import DateGrammar, DateParts, date_grammar
from core.literals.language import tidy
from core.literals.model import Period, WrittenTime
from core.literals.numerals import CACHE_SIZE, may_hold_value
from core.literals.times import abbreviated_year, parse_time, written_time
from core.wikibase.values import YEAR

_TWO_YEARS = re.compile(r"(\d{4}) ?([-–/]) ?(\d\d|\d{4})")


def parse_period(text: str, language: str) -> Period | None:
    """The range that the whole text is: "1990–95", "3–5 May 1990", "since 2001"."""
    return _parse_period(text, language) if may_hold_value(text) else None


@lru_cache(CACHE_SIZE)
def _parse_period(text: str, language: str) -> Period | None:
    text = tidy(text)
    if text.isdigit():
        return None
    if years := _TWO_YEARS.fullmatch(text):
        return _between_years(*years.groups())
    grammar = date_grammar(language)
    if match := grammar.open_range.fullmatch(text):
        date = parse_time(match["since"] or match["until"], language)
        if date:
            return Period(date, None, ongoing=True) if match["since"] else Period(None, date)
    return _marked_range(text, language) if grammar.range_mark.search(text) else None


def _between_years(first: str, mark: str, second: str) -> Period | None:
    start = int(first)
    end = int(second) if len(second) == 4 else abbreviated_year(start, int(second))
    if end is None:
        return None
    # "2003-07" may be July, and "1990/1995" either year.
    may_be_other = mark == "/" or (mark == "-" and 1 <= int(second) <= 12)
    if may_be_other and end != start + 1:
        return None
    return _period(written_time(DateParts(start)), written_time(DateParts(end)))


def _marked_range(text: str, language: str) -> Period | None:
    grammar = date_grammar(language)
    if frame := grammar.range_frame.fullmatch(text):
        text = frame["range"]
    for mark in grammar.range_mark.finditer(text):
        left, right = text[: mark.start()].strip(), text[mark.end() :].strip()
        if grammar.present.fullmatch(right):
            if start := parse_time(left, language):
                return Period(start, None, ongoing=True)
        elif period := _closed_range(left, right, grammar):
            return period
    return None


def _closed_range(left: str, right: str, grammar: DateGrammar) -> Period | None:
    start = _range_end(left, grammar)
    end = _range_end(right, grammar) if start else None
    if not start or not end:
        return None
    if end.sign and not start.sign:  # "500–450 BC"
        start = replace(start, sign=end.sign)
    elif start.sign and not end.sign and end.year < start.year:  # 紀元前500年 - 450年
        end = replace(end, sign=start.sign)
    return _period(written_time(_completed(start, end)), written_time(_completed(end, start)))


def _range_end(text: str, grammar: DateGrammar) -> DateParts | None:
    match = grammar.range_end.fullmatch(text)
    return grammar.parts(match) if match else None


def _completed(parts: DateParts, other: DateParts) -> DateParts:
    """Take what one end leaves unsaid from the other: "3–5 May 1990"."""
    if other.day and parts.year <= 31 and not (parts.month or parts.day or parts.marked):
        parts = replace(parts, year=0, day=parts.year)
    if parts.day and not (parts.month or other.day):
        return DateParts()
    return replace(
        parts,
        year=parts.year or (other.year if parts.month or parts.day else 0),
        month=parts.month or (other.month if parts.day else 0),
        marked=parts.marked or other.marked,
        calendar=parts.calendar or other.calendar,
    )


def _period(start: WrittenTime | None, end: WrittenTime | None) -> Period | None:
    if not start or not end:
        return None
    first, last = start.time, end.time
    shared = max(1, min(first.precision, last.precision) - YEAR + 1)
    if (first.year, first.month, first.day)[:shared] > (last.year, last.month, last.day)[:shared]:
        return None
    in_years = first.precision == last.precision == YEAR
    return Period(start, end, maybe_season=in_years and last.year == first.year + 1)
