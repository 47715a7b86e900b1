"""Dates and periods as qualifiers."""

from core.linking.cells import LinkedCell
from core.literals import Period, parse_period
from core.suggestions.conventions.properties import END, POINT_IN_TIME, START
from core.wikibase import Snak


def date_qualifiers(cell: LinkedCell, property_id: str) -> list[Snak]:
    """A cell as a date qualifier. "1990–1995" is a start and an end, whatever was asked for."""
    if cell.time:
        return [] if cell.time.circa else [Snak(property_id, cell.time.time, "time")]
    return _ends(cell.period) if property_id in (START, END, POINT_IN_TIME) else []


def aside_dates(aside: str, language: str) -> list[Snak]:
    """The period in "Anfield (1884–1892)"."""
    return _ends(parse_period(aside.strip("()[] "), language))


def _ends(period: Period | None) -> list[Snak]:
    if not period or period.maybe_season:
        return []
    ends = {START: period.start, END: period.end}
    if any(written and written.circa for written in ends.values()):
        return []
    return [Snak(key, written.time, "time") for key, written in ends.items() if written]
