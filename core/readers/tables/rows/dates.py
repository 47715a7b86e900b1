"""When a row's statement holds."""

from core.literals import Period, find_periods, find_times, parse_period
from core.readers.tables.linked import LinkedCell, LinkedRow, LinkedTable
from core.suggestions.conventions.properties import END, KINDS, POINT_IN_TIME, START
from core.suggestions.conventions.vocabulary import mentions
from core.wikibase import Snak, Time


def date_qualifiers(cell: LinkedCell, property_id: str) -> list[Snak]:
    """A cell as a date qualifier. "1990–1995" is a start and an end, whatever was asked for."""
    if cell.time:
        return [] if cell.time.circa else [Snak(property_id, cell.time.time, "time")]
    return _ends(cell.period) if property_id in (START, END, POINT_IN_TIME) else []


def aside_dates(aside: str, language: str) -> list[Snak]:
    """The period in "Anfield (1884–1892)"."""
    return _ends(parse_period(aside.strip("()[] "), language))


def implied_date(
    table: LinkedTable, row: LinkedRow, property_id: str, column: int | None
) -> Time | None:
    """The date of a changing value: its header's, its row's, or else the page's."""
    if property_id not in KINDS.measured and property_id not in KINDS.lasting:
        return None
    header = row[column].header if column is not None else ""
    if date := _only_date(header, table.page.language):
        return date
    if property_id in KINDS.measured:
        return None  # a figure on the page for 1946 may be from the census of 1940
    years = [cell for cell in row if mentions(cell.header, "year_header", cell.language)]
    if years:
        written = years[0].time if len(years) == 1 else None
        return written.time if written and not written.circa else None
    return _only_date(table.page.title, table.page.language)


def _only_date(text: str, language: str) -> Time | None:
    dates = list(find_times(text, language))
    if len(dates) != 1 or list(find_periods(text, language)):
        return None
    return dates[0].value.time


def _ends(period: Period | None) -> list[Snak]:
    if not period or period.maybe_season:
        return []
    ends = {START: period.start, END: period.end}
    if any(written and written.circa for written in ends.values()):
        return []
    return [Snak(key, written.time, "time") for key, written in ends.items() if written]
