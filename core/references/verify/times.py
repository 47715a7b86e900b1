"""Finding a date, at the statement's precision or a finer one."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache

from core.documents.model import Span
from core.literals import WrittenTime, find_times, parse_time
from core.literals.language import locale_of
from core.references.verify.found import Found
from core.references.verify.lines import Lines, Passage
from core.text.words import fold
from core.wikibase import Relation, Time, relate
from core.wikibase.dates import exists
from core.wikibase.values import DAY, GREGORIAN, JULIAN, YEAR

_NUMERIC = re.compile(r"(?<![\d./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4})(?!\d)")
_EARLY_YEAR = re.compile(r"(?<![\d.,])\d{3}(?![\d]|[.,]\d)")
_DAY_AND_MONTH = re.compile(r"(?=\b(\d\d?\.? [^\W\d]{3,}|[^\W\d]{3,}\.? \d\d?)\b)")
_PUBLISHED_KEYS = ("article:published_time", "datePublished")
_DATELINE_REACH = 8
_NEWS_DAYS = 120
_LAST_JULIAN_YEAR = 1927

_Written = tuple[Span, WrittenTime, str]


class TimeFinder:
    """Finds dates, and says which of them agree with one."""

    def __init__(self, time: Time, lines: Lines) -> None:
        self._time = time
        self._lines = lines
        year = str(abs(time.year))
        self.keywords = {year, f"-{year[-2:]}"} if time.precision >= YEAR else set("0123456789")

    def find(self, passage: Passage) -> list[Found]:
        written = list(self._written(passage))
        if not written and self._time.precision == DAY:
            written = list(self._recent(passage))
        return [
            Found(
                passage,
                span,
                _agrees(time.time, self._time),
                _differs(time.time, self._time) and not time.circa and not doubt,
                time.time,
                "circa" if time.circa else doubt,
            )
            for span, time, doubt in sorted(written, key=lambda each: each[0])
        ]

    def _written(self, passage: Passage) -> Iterator[_Written]:
        taken: set[int] = set()
        for span, time, doubt in self._readings(passage):
            if taken.isdisjoint(range(*span)):
                taken.update(range(*span))
                yield span, time, doubt

    def _readings(self, passage: Passage) -> Iterator[_Written]:
        """Every way to read a date, those that go first where two overlap."""
        for match in _NUMERIC.finditer(passage.text):
            if time := self._numeric(match):
                yield match.span(), WrittenTime(time), ""
        found = [
            each
            for language in dict.fromkeys((passage.language, "en"))
            for each in _find_times(passage.text, language)
        ]
        for each in sorted(found, key=lambda each: each.start - each.end):
            yield (each.start, each.end), each.value, ""
        if 0 < self._time.year < 1000:
            for match in _EARLY_YEAR.finditer(passage.text):
                yield match.span(), WrittenTime(Time.of(int(match[0]))), ""

    def _numeric(self, match: re.Match[str]) -> Time | None:
        """Read 03/06/1819 in the order of the page's other dates; without one, only its year."""
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        orders = {first > 12} if max(first, second) > 12 else _day_first(self._lines, match[2])
        if len(orders) != 1 and first != second:
            return Time.of(year)
        time = Time.of(year, second, first) if True in orders else Time.of(year, first, second)
        return time if min(first, second) > 0 and time.month <= 12 and exists(time) else None

    def _recent(self, passage: Passage) -> Iterator[_Written]:
        """News leaves out the year ("on Oct. 2") or the whole date ("on Sunday")."""
        today = dateline(self._lines)
        if today is None or not 0 <= today.year - self._time.year <= 1:
            return
        for match in _DAY_AND_MONTH.finditer(passage.text):
            for year in (today.year, today.year - 1):
                day = _as_date(parse_time(f"{match[1]} {year}", passage.language))
                if day and 0 <= (today - day).days <= _NEWS_DAYS:
                    yield match.span(1), _as_written(day), "by_dateline"
                    return
        locale = locale_of(passage.language)
        for number, name in locale.days["format"]["wide"].items() if locale else ():
            if fold(name) in passage.folded:
                day = today - timedelta((today.weekday() - number) % 7)
                yield (
                    passage.spans[passage.folded.index(fold(name))],
                    _as_written(day),
                    "by_dateline",
                )


_find_times = lru_cache(maxsize=1 << 12)(find_times)


def _agrees(written: Time, time: Time) -> bool:
    # A page seldom names its calendar, so the same digits agree, and so does the same day.
    as_claimed = Time(written.time, written.precision, time.calendar)
    return any(relate(t, time) in (Relation.EQUAL, Relation.FINER) for t in (written, as_claimed))


def _differs(written: Time, time: Time) -> bool:
    calendars = (GREGORIAN, JULIAN) if time.year <= _LAST_JULIAN_YEAR else (GREGORIAN,)
    return all(
        relate(Time(written.time, written.precision, one), Time(time.time, time.precision, other))
        is Relation.DIFFERENT
        for one in calendars
        for other in calendars
    )


@lru_cache(maxsize=8)
def _day_first(lines: Lines, separator: str) -> set[bool]:
    """Whether a page writes the day first: one answer, or none or both where that is not known."""
    if separator == "." or lines.language not in ("en", "ja", "zh", "ko", "hu"):
        return {True}
    dates = (match for line in lines.all for match in _NUMERIC.finditer(line.text))
    return {int(m[1]) > 12 for m in dates if max(int(m[1]), int(m[3])) > 12}


@lru_cache(maxsize=8)
def dateline(lines: Lines) -> date | None:
    """The day an article was published: a date alone under its headline, else its metadata."""
    visible = lines.all[: lines.title.index]
    headlines = [line.index for line in visible if line.block.hint == "h1"]
    near = [line for index in headlines[:3] for line in visible[index : index + _DATELINE_REACH]]
    stated = [line for line in lines.all[lines.title.index :] if line.label in _PUBLISHED_KEYS]
    days = (_as_date(parse_time(line.text, lines.language)) for line in near + stated)
    return next(filter(None, days), None)


def _as_date(written: WrittenTime | None) -> date | None:
    if written and written.time.precision == DAY and 1800 < written.time.year < 3000:
        return date(written.time.year, written.time.month, written.time.day)
    return None


def _as_written(day: date) -> WrittenTime:
    return WrittenTime(Time.of(day.year, day.month, day.day))
