"""Constraints on how large or how late. A vague date breaks one only if all of it does."""

import datetime
from math import inf

from core.kb.constraints.model import PROPERTY, Constraint, Finding, Spot
from core.literals import convert
from core.wikibase import Entity, Quantity, SomeValue, Time, Value
from core.wikibase.compare import day_number
from core.wikibase.values import DAY, MONTH, YEAR

_QUANTITY_BOUNDS = ("P2313", "P2312")
_DATE_BOUNDS = ("P2310", "P2311")
_STARTS = ("P569", "P571", "P580", "P585")  # birth, inception, start time, point in time
_ENDS = ("P570", "P576", "P582", "P585")  # death, dissolution, end time, point in time

_DAY_UNIT = "Q573"
_DAYS_IN = {"Q577": 365.25, "Q1092296": 365.25, "Q5151": 365.25 / 12}  # year, annum, month

Interval = tuple[float, float]
_ANYWHERE: Interval = (-inf, inf)


def in_range(spot: Spot, constraint: Constraint) -> Finding | None:
    value = spot.value
    if isinstance(value, Time):
        low, high = (_date_bound(constraint, parameter) for parameter in _DATE_BOUNDS)
        if _overlap(_days(value), (_days(low)[0], _days(high)[1])):
            return None
        return Finding(f"should be {_between(spot, low, high)}, not {spot.show(value)}")
    if not isinstance(value, Quantity):
        return None
    least, most = _quantity_bounds(constraint)
    if _size(least, value.unit, -inf) <= float(value.amount) <= _size(most, value.unit, inf):
        return None
    return Finding(f"should be {_between(spot, least, most)}, not {spot.show(value)}")


def difference_in_range(spot: Spot, constraint: Constraint) -> Finding | None:
    least, most = _quantity_bounds(constraint)
    for other in constraint.ids(PROPERTY):
        others = spot.neighbours(other)
        if others and not any(_differs_within(spot.value, v, least, most) for v in others):
            return Finding(
                f"{spot.show(spot.value)} less {spot.name(other)} {spot.show(others[0])}"
                f" should be {_between(spot, least, most)}"
            )
    return None


def contemporary(spot: Spot, _: Constraint) -> Finding | None:
    target = spot.target()
    if target is None or _overlap(_lifetime(spot.subject), _lifetime(target)):
        return None
    return Finding(f"links {spot.name(spot.subject.id)} to {spot.name(target.id)}, of another time")


def _differs_within(
    value: Value, other: Value, low: Quantity | None, high: Quantity | None
) -> bool:
    if isinstance(value, Time) and isinstance(other, Time):
        (first, last), (other_first, other_last) = _days(value), _days(other)
        allowed = _duration(low, -inf), _duration(high, inf)
        return _overlap((first - other_last, last - other_first), allowed)
    if not (isinstance(value, Quantity) and isinstance(other, Quantity)):
        return True
    comparable = convert(other, value.unit)
    least, most = _size(low, value.unit, -inf), _size(high, value.unit, inf)
    return comparable is None or least <= float(value.number - comparable.number) <= most


def _quantity_bounds(constraint: Constraint) -> list[Quantity | None]:
    bounds = (constraint.values(parameter) for parameter in _QUANTITY_BOUNDS)
    return [next((v for v in values if isinstance(v, Quantity)), None) for values in bounds]


def _date_bound(constraint: Constraint, parameter: str) -> Time | None:
    match constraint.values(parameter):
        case [Time() as time]:
            return time
        case [SomeValue()]:
            today = datetime.date.today()
            return Time.of(today.year, today.month, today.day)
    return None


def _size(bound: Quantity | None, unit: str | None, otherwise: float) -> float:
    """A bound in the value's unit. One with no unit applies to the bare number."""
    converted = convert(bound, unit) if bound and bound.unit else bound
    return float(converted.amount) if converted else otherwise


def _duration(bound: Quantity | None, otherwise: float) -> float:
    if bound and bound.unit in _DAYS_IN:
        return float(bound.amount) * _DAYS_IN[bound.unit]
    return _size(bound, _DAY_UNIT, otherwise)


def _days(time: Value | None) -> Interval:
    """The first and last day that a date may mean."""
    if not isinstance(time, Time):
        return _ANYWHERE
    if time.precision >= DAY:
        return day_number(time), day_number(time)
    if time.precision == MONTH:
        first = day_number(Time.of(time.year, time.month, 1, time.calendar))
        return first, first + 30
    slack = 10 ** (YEAR - time.precision) - 1
    first = day_number(Time.of(time.year - slack, 1, 1, time.calendar))
    return first, day_number(Time.of(time.year + slack, 12, 31, time.calendar))


def _lifetime(entity: Entity) -> Interval:
    starts = [_days(value)[0] for key in _STARTS for value in entity.values(key)]
    ends = [_days(value)[1] for key in _ENDS for value in entity.values(key)]
    return min(starts, default=-inf), max(ends, default=inf)


def _overlap(first: Interval, second: Interval) -> bool:
    return first[0] <= second[1] and second[0] <= first[1]


def _between(spot: Spot, low: Value | None, high: Value | None) -> str:
    sides = (("at least", low), ("at most", high))
    return " and ".join(f"{side} {spot.show(bound)}" for side, bound in sides if bound)
