import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.wikibase import (
    Coordinate,
    EntityId,
    Monolingual,
    NoValue,
    Quantity,
    Relation,
    SomeValue,
    String,
    Time,
    relate,
    same_value,
    snaks_key,
)
from core.wikibase.values import CENTURY, DECADE, JULIAN, YEAR
from tests.support import wikibase_strategies as some

EQUAL, FINER, COARSER, DIFFERENT = Relation
MIRROR = {EQUAL: EQUAL, FINER: COARSER, COARSER: FINER, DIFFERENT: DIFFERENT}
METRE, FOOT = "Q11573", "Q3710"


def period(year, precision):
    return Time(Time.of(year).time, precision)


@pytest.mark.parametrize(
    ("value", "other", "expected"),
    [
        (Time.of(1902), Time("+1902-01-01T00:00:00Z", YEAR), EQUAL),
        (Time.of(1902), Time("+00000001902-01-01T00:00:00Z", YEAR), EQUAL),
        (Time.of(1902, 1, 1), Time.of(1902), FINER),
        (Time.of(1902, 5), Time.of(1902, 6, 1), DIFFERENT),
        (Time.of(-44), Time.of(44), DIFFERENT),
        (Time.of(1582, 10, 5, JULIAN), Time.of(1582, 10, 15), EQUAL),
        (Time.of(1520, 6, 6, JULIAN), Time.of(1520, 6, 6), DIFFERENT),
        (Time.of(1999), period(1990, DECADE), FINER),
        (period(1901, CENTURY), period(2000, CENTURY), EQUAL),
        (Time.of(1900), period(2000, CENTURY), DIFFERENT),
        (Quantity.of("1.80", METRE), Quantity.of("1.8", METRE), EQUAL),
        (Quantity.of("1.83", METRE), Quantity.of("1.8", METRE), FINER),
        (Quantity.of(6, METRE), Quantity.of(6, FOOT), DIFFERENT),
        (Quantity.of(6, METRE), Quantity.of(6), DIFFERENT),
        (Quantity("-0"), Quantity("+0"), EQUAL),
        (Coordinate(43.261, 10.502, 0.001), Coordinate(43.26, 10.5, 0.01), FINER),
        (Coordinate(1, 2, 0.1), Coordinate(1, 2, 0.1, "Q405"), DIFFERENT),
        (String("e\u0301"), String("é"), EQUAL),
        (String("Q1"), EntityId("Q1"), DIFFERENT),
        (Monolingual("Roma", "it"), Monolingual("Roma", "es"), DIFFERENT),
        (SomeValue(), NoValue(), DIFFERENT),
    ],
)
def test_relations(value, other, expected):
    assert relate(value, other) is expected
    assert relate(other, value) is MIRROR[expected]
    assert same_value(value, other) == (expected is EQUAL)


@given(st.tuples(some.values, some.values) | st.tuples(some.times, some.times))
def test_a_relation_mirrors_and_a_value_equals_itself(pair):
    value, other = pair
    assert relate(value, value) is EQUAL
    assert relate(other, value) is MIRROR[relate(value, other)]


@given(st.dates(datetime.date(1901, 1, 1), datetime.date(2099, 1, 1)))
def test_the_julian_calendar_is_thirteen_days_behind(day):
    julian = day - datetime.timedelta(13)
    assert same_value(
        Time.of(day.year, day.month, day.day),
        Time.of(julian.year, julian.month, julian.day, JULIAN),
    )


@given(some.snak_lists)
def test_the_order_of_snaks_does_not_count(snaks):
    assert snaks_key(snaks) == snaks_key(reversed(snaks))
