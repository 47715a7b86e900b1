import pytest

from core.literals import describe_statement, describe_value
from core.wikibase import Coordinate, EntityId, Quantity, Snak, SomeValue, Statement, Time
from core.wikibase.values import JULIAN

LABELS = {"P166": "award received", "P585": "point in time", "Q7191": "Nobel Prize", "Q577": "year"}


@pytest.mark.parametrize(
    ("value", "language", "words"),
    [
        (EntityId("Q1"), "en", "Q1"),
        (Time("+1902-01-01T00:00:00Z", 9), "en", "1902"),
        (Time.of(-44, 3, 15, JULIAN), "en", "15 March 44 BCE (Julian)"),
        (Time("+1995-00-00T00:00:00Z", 8), "en", "1990s"),
        (Time("+2001-00-00T00:00:00Z", 7), "en", "21st century"),
        (Time("+1900-00-00T00:00:00Z", 7), "it", "XIX secolo"),
        (Time.of(1990, 5, 3), "ru", "3 мая 1990"),
        (Time.of(1990, 5, 3), "nonesuch", "3 May 1990"),
        (Quantity.of("1234.50", "Q712226"), "de", "1.234,50 km²"),
        (Quantity("+5", "Q577", "+4", "+6"), "en", "5±1 year"),
        (Quantity("+5", None, "+4", "+7"), "en", "5 [4; 7]"),
        (Quantity.of(10**40), "en", f"{10**40:,}"),
        (Coordinate(43.25, -10.5, 0.01), "en", "43.25°N 10.50°W"),
        (SomeValue(), "fr", "valeur inconnue"),
    ],
)
def test_values(value, language, words):
    assert describe_value(value, LABELS, language) == words


def test_a_statement():
    statement = Statement("P166", EntityId("Q7191"), qualifiers=(Snak("P585", Time.of(1903)),))
    words = describe_statement(statement, LABELS, "en")
    assert words == "award received: Nobel Prize (point in time: 1903)"
