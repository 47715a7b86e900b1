"""Values and statements in words, for people."""

from collections.abc import Mapping
from decimal import Decimal

from babel import Locale

from core.literals.date_grammar import ROMAN_NUMERALS
from core.literals.language import language_rules, locale_of
from core.literals.units import UNITS
from core.wikibase import (
    Coordinate,
    EntityId,
    Monolingual,
    Quantity,
    Snak,
    SomeValue,
    Statement,
    String,
    Time,
    Value,
)
from core.wikibase.values import CENTURY, DAY, DECADE, JULIAN, MILLENNIUM, MONTH

_ENGLISH_ORDINALS = {"one": "st", "two": "nd", "few": "rd", "other": "th"}


def describe_statement(statement: Statement, labels: Mapping[str, str], language: str) -> str:
    """As in "award received: Nobel Prize (point in time: 1903)". Ids stand in for lost labels."""

    def describe(part: Statement | Snak) -> str:
        name = labels.get(part.property, part.property)
        return f"{name}: {describe_value(part.value, labels, language)}"

    qualifiers = "; ".join(map(describe, statement.qualifiers))
    return f"{describe(statement)} ({qualifiers})" if qualifiers else describe(statement)


def describe_value(value: Value, labels: Mapping[str, str], language: str) -> str:
    """A value as a reader of the language would write it, no more precise than it is."""
    match value:
        case EntityId(entity_id):
            return labels.get(entity_id, entity_id)
        case String(text) | Monolingual(text):
            return text
        case Time():
            return _describe_time(value, language)
        case Quantity():
            return _describe_quantity(value, labels, language)
        case Coordinate(latitude, longitude, precision):
            return f"{_angle(latitude, precision, 'NS')} {_angle(longitude, precision, 'EW')}"
    words = language_rules(language).words
    return words["somevalue" if isinstance(value, SomeValue) else "novalue"]


def _locale(language: str) -> Locale:
    return locale_of(language) or Locale("en")


def _describe_time(time: Time, language: str) -> str:
    words, year = language_rules(language).words, abs(time.year)
    if time.precision in (CENTURY, MILLENNIUM):
        name, span = ("century", 100) if time.precision == CENTURY else ("millennium", 1000)
        number = (year + span - 1) // span
        date = words[name].format(
            number=number,
            roman=ROMAN_NUMERALS[number] if number < len(ROMAN_NUMERALS) else number,
            ordinal=f"{number}{_ENGLISH_ORDINALS[Locale('en').ordinal_form(number)]}",
        )
    elif time.precision == DECADE:
        date = words["decade"].format(year=year // 10 * 10)
    else:
        months = _locale(language).months["format" if time.day else "stand-alone"]["wide"]
        name = "day" if time.precision >= DAY else "month" if time.precision == MONTH else "year"
        date = words[name].format(year=year, month=months.get(time.month), day=time.day)
    if time.year < 0:
        date = words["bce"].format(date=date)
    return words["julian"].format(date=date) if time.day and time.calendar == JULIAN else date


def _describe_quantity(quantity: Quantity, labels: Mapping[str, str], language: str) -> str:
    rules = language_rules(language)
    separators = str.maketrans({",": "".join(rules.groups[:1]), ".": rules.decimal or "."})

    def written(number: Decimal) -> str:
        return f"{number:,f}".translate(separators)

    text = written(quantity.number)
    if quantity.lower and quantity.upper:
        lower, upper = Decimal(quantity.lower), Decimal(quantity.upper)
        if upper - quantity.number != quantity.number - lower:
            text += f" [{written(lower)}; {written(upper)}]"
        elif upper != lower:
            text += f"±{written(upper - quantity.number)}"
    if quantity.unit is None:
        return text
    symbols = UNITS[quantity.unit].symbols if quantity.unit in UNITS else ()
    return f"{text} {symbols[0] if symbols else labels.get(quantity.unit, quantity.unit)}"


def _angle(degrees: float, precision: float | None, hemispheres: str) -> str:
    decimals = next((n for n in range(6) if precision and 10**-n <= precision * 1.001), 6)
    return f"{abs(degrees):.{decimals}f}°{hemispheres[degrees < 0]}"
