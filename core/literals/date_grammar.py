"""A language's date rules, compiled, and the parts of a date that they pick out."""

from functools import cache, cached_property

import regex
from msgspec import Struct

from core.literals.language import (
    WORD_END,
    WORD_START,
    Rules,
    any_rule,
    any_word,
    compile_rule,
    language_rules,
    locale_of,
)
from core.wikibase.values import GREGORIAN, JULIAN

ROMAN_NUMERALS = [
    tens + ones
    for tens in ("", "X", "XX")
    for ones in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
]


class DateParts(Struct, frozen=True):
    """A date as written and not yet checked. A part that is not written is 0."""

    year: int = 0
    month: int = 0
    day: int = 0
    decade: int = 0
    century: int = 0
    sign: int = 0  # -1 where marked BCE, 1 where marked CE
    marked: bool = False  # a word such as 年 says that the number is a year
    circa: bool = False
    calendar: str | None = None


def _digits(name: str, pattern: str) -> str:
    return rf"(?<!\d)(?P<{name}>{pattern})(?!\d)"


class DateGrammar:
    """Patterns for one language, each compiled when first used."""

    def __init__(self, code: str) -> None:
        self.rules = language_rules(code)
        self._locale = locale_of(code)
        self.months = self._cldr_months() | self.rules.months

    @cached_property
    def whole(self) -> regex.Pattern[str]:
        """A text that is one date, with what may stand around it in a cell."""
        asides = any_rule(self.rules.date_asides)
        weekdays = self._locale.days["format"]["wide"].values() if self._locale else ()
        return self._compile(rf"(?:{any_word(weekdays)},? )?{self._date()}(?: {asides})?")

    @cached_property
    def range_end(self) -> regex.Pattern[str]:
        """One end of a range, which may leave parts to the other end."""
        return self._compile(self._date(self.rules.range_ends + self.rules.dates))

    @cached_property
    def in_text(self) -> regex.Pattern[str]:
        """A date in running text, and not a piece of a longer number or code."""
        return self._compile(rf"{WORD_START}(?<!\d[.,:/]){self._date()}{WORD_END}(?![.,:]\d)")

    @cached_property
    def range_in_text(self) -> regex.Pattern[str]:
        """What may be a range in running text, as `left` and `right`."""
        end = self._date(self.rules.dates + self.rules.range_ends)
        mark, present = any_rule(self.rules.range_marks), any_rule(self.rules.present)
        return self._compile(
            rf"{WORD_START}(?<!\d[-.,:/])(?P<left>{end}) {mark} "
            rf"(?P<right>0\d(?! {{month}})|{end}|{present}){WORD_END}(?![-.,:]\d)"
        )

    @cached_property
    def range_mark(self) -> regex.Pattern[str]:
        """What stands between the two ends of a range."""
        return compile_rule(any_rule(self.rules.range_marks))

    @cached_property
    def range_frame(self) -> regex.Pattern[str]:
        """A range inside its optional "from" and closing word."""
        opener, closer = any_rule(self.rules.range_openers), any_rule(self.rules.range_closers)
        return compile_rule(rf"(?:{opener}(?!(?<=\p{{L}})\p{{L}}))? (?P<range>.+?) {closer}?")

    @cached_property
    def open_range(self) -> regex.Pattern[str]:
        """A range with one end, after a word such as "since" or "until"."""
        since = any_rule(self.rules.since).replace("{date}", "(?P<since>.+?)")
        until = any_rule(self.rules.until).replace("{date}", "(?P<until>.+?)")
        return compile_rule(f"{since}|{until}")

    @cached_property
    def present(self) -> regex.Pattern[str]:
        """The end of a range that has not ended."""
        return compile_rule(any_rule(self.rules.present) + "?")

    def parts(self, match: regex.Match[str]) -> DateParts | None:
        """Read a match of `whole`, `range_end` or `in_text`; None where it is ambiguous."""
        found = {name: text for name, text in match.groupdict().items() if text is not None}
        month = self.months.get(found.get("month", "").casefold()) or int(found.get("mm", 0))
        year, day = int(found.get("year", 0)), int(found.get("day", 0))
        if "either" in found:
            month, day = sorted(map(int, match.captures("either")))
            if day <= 12 and day != month:
                return None
        if "era" in found:
            year = self._year_of_era(found["era"], found["era_year"], year)
            if not year or (month and year < self.rules.solar_eras_since):
                return None
        return DateParts(
            year,
            month,
            day,
            int(found.get("decade", 0)),
            int(found.get("century", 0)) or ROMAN_NUMERALS.index(found.get("roman", "")),
            -1 if "bce" in found else int("ce" in found),
            "marked" in found,
            "circa" in found,
            JULIAN if "julian" in found else GREGORIAN if "gregorian" in found else None,
        )

    def _year_of_era(self, era: str, count: str, stated_year: int) -> int:
        """0 where the era never had such a year, or the year beside it differs."""
        first, last = self.rules.eras[era]
        year = first + (int(count) - 1 if count.isdigit() else 0)
        return year if year <= last and stated_year in (0, year) else 0

    def _date(self, forms: Rules = ()) -> str:
        rules = self.rules

        def optional(name: str, words: Rules, frame: str) -> str:
            return f"(?:{frame.format(f'(?P<{name}>{any_rule(words)})')})?" if words else ""

        bracketed = r"(?: \({0}\)|,? {0})"
        return "".join(
            [
                optional("circa", rules.circa_before, "{} "),
                optional("bce", rules.bce_before, "{} "),
                optional("ce", rules.ce_before, "{} "),
                any_rule([*(forms or rules.dates), "{year}"]),
                optional("marked", rules.year_marks, " {}"),
                optional("bce", rules.bce, " {}"),
                optional("ce", rules.ce, " {}"),
                optional("circa", rules.circa_after, " {}"),
                optional("julian", rules.julian, bracketed),
                optional("gregorian", rules.gregorian, bracketed),
            ]
        )

    def _compile(self, rule: str) -> regex.Pattern[str]:
        return compile_rule(
            rule,
            year=_digits("year", r"[1-9]\d{0,3}"),
            yyyy=_digits("year", r"[12]\d{3}"),
            month=rf"(?P<month>{any_word(self.months)})(?:\.|(?!\p{{Cased}}))",
            mm=_digits("mm", "0?[1-9]|1[0-2]"),
            day=_digits("day", r"0?[1-9]|[1-3]\d"),
            dd=_digits("day", r"0[1-9]|[1-3]\d"),
            either=_digits("either", r"0?[1-9]|[1-3]\d"),
            decade=_digits("decade", r"[1-9]\d{1,2}0"),
            century=_digits("century", r"[1-9]|1\d|2[01]"),
            roman=f"(?P<roman>(?-i:{any_word(ROMAN_NUMERALS[1:22])}))",
            era=f"(?P<era>{any_word(self.rules.eras)})",
            era_year=r"(?P<era_year>[1-9]\d?|元)",
        )

    def _cldr_months(self) -> dict[str, int]:
        if self._locale is None:
            return {}
        return {
            name.casefold().rstrip("."): number
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for number, name in self._locale.months[context][width].items()
            if not regex.search(r"\d", name)
        }


date_grammar = cache(DateGrammar)
