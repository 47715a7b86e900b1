"""Dates and quantities in running text."""

from functools import cache

import regex

from core.literals.date_grammar import date_grammar
from core.literals.headers import HeaderUnit
from core.literals.language import WORD_START, any_rule, compile_rule, language_rules, plain
from core.literals.model import Found, WrittenTime
from core.literals.number_grammar import number_grammar
from core.literals.quantities import read_quantity
from core.literals.times import written_time
from core.literals.units import UNITS
from core.wikibase import Quantity

_CONTEXT = 20


def find_times(text: str, language: str) -> list[Found[WrittenTime]]:
    """Every date in a text, in order. "1990–1995" gives two; "1990 m" and "$1990" none."""
    text = plain(text)
    grammar = date_grammar(language)
    found = []
    for match in grammar.in_text.finditer(text):
        parts = grammar.parts(match)
        time = written_time(parts) if parts else None
        if not parts or not time:
            continue
        # "In May 300 soldiers left"
        if 0 < parts.year < 1000 and not (parts.sign or parts.marked or parts.day):
            continue
        if not (match[0][-4:].isdigit() and not parts.month and _is_amount(match, language)):
            found.append(Found(match.start(), match.end(), time))
    return found


def _is_amount(year: regex.Match[str], language: str) -> bool:
    start = year.start("year")
    if regex.search(r"\p{Sc} ?$", year.string[max(0, start - 2) : start]):
        return True
    amount = number_grammar(language).in_text.match(year.string, start)
    return bool(amount and (amount["scale"] or _has_measure(amount, language)))


def _has_measure(amount: regex.Match[str], language: str) -> bool:
    """Whether a unit follows that is not also a word, as in "1990 in Paris" and 1990年."""
    unit = number_grammar(language).unit(amount["unit"] or "")
    return bool(unit and amount["unit"] != "in" and UNITS[unit].dimension != "calendar")


def find_quantities(text: str, language: str) -> list[Found[Quantity]]:
    """Every exact quantity in a text, in order.

    Left out are parts of dates (but a bare 1990 is both), ends of ranges, estimates such as
    "about 500", and sums in a currency that is not clear.
    """
    grammar = number_grammar(language)
    before, after = _inexact(language)
    dates = [date for date in find_times(text, language) if date.end - date.start > 4]
    in_dates = {offset for date in dates for offset in range(date.start, date.end)}
    text = plain(text)
    found = []
    for match in grammar.in_text.finditer(text):
        start, end = match.span()
        if match["unit"] == "in" and not match["rest"] and text[end : end + 1] == " ":
            match = grammar.in_text.match(text, start, match.start("unit")) or match
            end = match.end()  # "500 in 1990"
        if match.start("number") in in_dates or after.match(text, end):
            continue
        if before.search(text, max(0, start - _CONTEXT), start):
            continue
        if quantity := read_quantity(match, grammar, HeaderUnit()):
            found.append(Found(start, end, quantity))
    return found


@cache
def _inexact(language: str) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    """What stands before, and what after, a number that is not an exact value by itself."""
    rules = language_rules(language)
    words = any_rule(rules.inexact_before + rules.circa_before)
    dash = "[-–~〜]"
    return (
        compile_rule(rf"(?:{WORD_START}{words}|[\p{{Sc}}<>≈≤≥]|\d {dash}|\p{{L}}-) $"),
        compile_rule(
            rf"\p{{Cased}}|\+| \p{{Sc}}| {dash} \d| {any_rule(rules.inexact_after + rules.circa_after)}"
        ),
    )
