"""Numbers with their units."""

import re
from decimal import Decimal
from functools import lru_cache

import regex

from core.literals.headers import HeaderUnit, header_unit
from core.literals.language import tidy
from core.literals.number_grammar import NumberGrammar, number_grammar
from core.literals.numerals import CACHE_SIZE, may_hold_value
from core.literals.times import parse_time
from core.literals.units import INCH, SECOND, UNITS, ratio
from core.wikibase import Quantity

_CLOCK = re.compile(r"(?:(\d{1,3}):(?=\d\d:))?(\d{1,3}):([0-5]\d(?:[.,]\d{1,3})?)")
_FEET_AND_INCHES = re.compile(r"""(\d)' ?(\d|1[01])(?:"|'')""")


def parse_quantity(text: str, language: str, header: str = "") -> Quantity | None:
    """The quantity that the whole text is. Its column's header may give the unit or a scale."""
    return _parse_quantity(text, language, header) if may_hold_value(text) else None


@lru_cache(CACHE_SIZE)
def _parse_quantity(text: str, language: str, header: str) -> Quantity | None:
    text = tidy(text)
    grammar = number_grammar(language)
    if match := grammar.whole.fullmatch(text):
        if match["unit"] and parse_time(text, language):  # 1990年 is a year, not 1990 years
            return None
        quantity = read_quantity(match, grammar, header_unit(header, language))
        aside = match["aside"]
        return quantity if not aside or _is_conversion(aside, quantity, language) else None
    if match := grammar.ordinal.fullmatch(text):
        return Quantity.of(match["rank"])
    if height := _FEET_AND_INCHES.fullmatch(text):
        return Quantity.of(int(height[1]) * 12 + int(height[2]), INCH)
    return _clock_duration(text, grammar, header)


def read_quantity(
    match: regex.Match[str], grammar: NumberGrammar, header: HeaderUnit | None
) -> Quantity | None:
    """The quantity in a match of the grammar's `whole` or `in_text`."""
    unit = grammar.unit(match["unit"]) if match["unit"] else None
    if header is None:
        if not unit or (UNITS[unit].currency and not match["scale"]):
            return None
        header = HeaderUnit()
    exponents = [grammar.exponent(scale) for scale in match.captures("scale")]
    if not exponents and _takes_header_scale(unit, header):
        exponents = [header.exponent]
    numbers = [grammar.number(digits) for digits in match.captures("number")]
    exponents += [0] * (len(numbers) - len(exponents))
    if exponents != sorted(set(exponents), reverse=True):
        return None
    number = sum(map(Decimal.scaleb, numbers, exponents), Decimal(0))
    for digits, name in zip(match.captures("rest"), match.captures("rest_unit"), strict=True):
        smaller, rest = grammar.unit(name), grammar.number(digits)
        factor = ratio(unit, smaller)
        if factor is None or rest >= factor or factor % 1 or factor == 1:
            return None
        number, unit = number * int(factor) + rest, smaller
    if match["sign"] == "-":
        number = -number
    if not match["margin"]:
        return Quantity.of(number, unit or header.unit)
    margin = grammar.number(match["margin"]).scaleb(exponents[0])
    bounds = f"{number - margin:+f}", f"{number + margin:+f}"
    return Quantity(f"{number:+f}", unit or header.unit, *bounds)


def _takes_header_scale(unit: str | None, header: HeaderUnit) -> bool:
    """Under "Revenue (millions)", 5 and €5 are millions, and 5% is not."""
    return unit in (None, header.unit) or bool(unit and UNITS[unit].currency)


def _is_conversion(aside: str, quantity: Quantity | None, language: str) -> bool:
    """Whether the bracket in "1.85 m (6 ft 1 in)" only says the same in other units."""
    other = parse_quantity(aside.partition(";")[0], language)
    if not quantity or not quantity.unit or not other or other.unit in (None, quantity.unit):
        return False
    return UNITS[quantity.unit].dimension == UNITS[other.unit or ""].dimension


def _clock_duration(text: str, grammar: NumberGrammar, header: str) -> Quantity | None:
    clock = _CLOCK.fullmatch(text)
    if not clock:
        return None
    hours, minutes, seconds = clock.groups()
    # 3:45 may as well be hours and minutes, a time of day or a score.
    if not hours and seconds.isdigit() and not grammar.clock_header.fullmatch(tidy(header)):
        return None
    if hours and int(minutes) > 59:
        return None
    whole_minutes = int(hours or 0) * 60 + int(minutes)
    return Quantity.of(whole_minutes * 60 + Decimal(seconds.replace(",", ".")), SECOND)
