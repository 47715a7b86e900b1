"""Whether two values say the same thing, and which says more."""

import unicodedata
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context
from enum import Enum

from core.wikibase.statements import Snak
from core.wikibase.values import (
    CENTURY,
    DAY,
    JULIAN,
    MILLENNIUM,
    MONTH,
    YEAR,
    Coordinate,
    EntityId,
    Monolingual,
    Quantity,
    SomeValue,
    String,
    Time,
    Value,
)

_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)  # Wikibase allows 127 characters an amount
_DEFAULT_COORDINATE_PRECISION = 1e-6


class Relation(Enum):
    """How one value stands to another."""

    EQUAL = "equal"
    FINER = "finer"
    COARSER = "coarser"
    DIFFERENT = "different"


def value_key(value: Value) -> str:
    """One spelling for all values that mean the same. Suggestion ids are made from it."""
    match value:
        case EntityId(entity_id):
            return entity_id
        case String(text):
            return f'"{unicodedata.normalize("NFC", text)}"'
        case Monolingual(text, language):
            return f'{language}:"{unicodedata.normalize("NFC", text)}"'
        case Time():
            return f"time:{_period(value, value.precision)}/{value.precision}"
        case Quantity():
            return f"{_EXACT.plus(value.number).normalize(_EXACT):+f}U{value.unit or 1}"
        case Coordinate(latitude, longitude, _, globe):
            return f"@{latitude:.6f}/{longitude:.6f}/{_step(value):.1e}/{globe}"
    return "somevalue" if isinstance(value, SomeValue) else "novalue"


def snaks_key(snaks: Iterable[Snak]) -> tuple[str, ...]:
    """One spelling for a set of snaks, whatever their order."""
    return tuple(sorted({f"{snak.property}={value_key(snak.value)}" for snak in snaks}))


def same_value(first: Value, second: Value) -> bool:
    """Equality that respects precision, calendar and unit."""
    return value_key(first) == value_key(second)


def relate(value: Value, other: Value) -> Relation:
    """How `value` stands to `other`: 4 May 1902 is FINER than 1902. Units are not converted."""
    if same_value(value, other):
        return Relation.EQUAL
    match value, other:
        case Time() as time, Time() as other_time:
            return _relate_times(time, other_time)
        case Quantity() as quantity, Quantity() as other_quantity:
            return _relate_quantities(quantity, other_quantity)
        case Coordinate() as position, Coordinate() as other_position:
            return _relate_coordinates(position, other_position)
    return Relation.DIFFERENT


def _relate_times(time: Time, other: Time) -> Relation:
    coarser = min(time.precision, other.precision)
    if _period(time, coarser) != _period(other, coarser):
        return Relation.DIFFERENT
    return Relation.FINER if time.precision > other.precision else Relation.COARSER


def _period(time: Time, precision: int) -> tuple[int, ...]:
    """Number the period of a given length in which a date falls."""
    if precision >= DAY:
        return (day_number(time),)
    # A month or year is named alike in both calendars.
    if precision == MONTH:
        return time.year, time.month
    span = 10 ** (YEAR - precision)
    sign = -1 if time.year < 0 else 1
    # Wikibase counts centuries and millennia from year 1: 1901 to 2000 is the 20th century.
    offset = span - 1 if precision in (CENTURY, MILLENNIUM) else 0
    return sign, (abs(time.year) + offset) // span


def day_number(time: Time) -> int:
    """The Julian day number, which is the same for one day in either calendar."""
    year = time.year + (time.year < 0) + 4800 - (time.month < 3)
    days = time.day + (153 * ((time.month + 9) % 12) + 2) // 5 + 365 * year + year // 4
    return days - 32083 if time.calendar == JULIAN else days - year // 100 + year // 400 - 32045


def _relate_quantities(quantity: Quantity, other: Quantity) -> Relation:
    if quantity.unit == other.unit:
        if _rounds_to(quantity, other):
            return Relation.FINER
        if _rounds_to(other, quantity):
            return Relation.COARSER
    return Relation.DIFFERENT


def _rounds_to(fine: Quantity, coarse: Quantity) -> bool:
    return fine.number.quantize(coarse.number, context=_EXACT) == coarse.number


def _relate_coordinates(position: Coordinate, other: Coordinate) -> Relation:
    gap = max(abs(position.latitude - other.latitude), abs(position.longitude - other.longitude))
    step, other_step = _step(position), _step(other)
    if position.globe != other.globe or gap > max(step, other_step) / 2:
        return Relation.DIFFERENT
    if step == other_step:
        return Relation.EQUAL
    return Relation.FINER if step < other_step else Relation.COARSER


def _step(position: Coordinate) -> float:
    return position.precision or _DEFAULT_COORDINATE_PRECISION
