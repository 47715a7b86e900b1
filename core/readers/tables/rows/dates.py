"""When a row's statement holds."""

from core.literals import find_periods, find_times
from core.readers.tables.linked import LinkedRow, LinkedTable
from core.suggestions.conventions.properties import KINDS
from core.suggestions.conventions.vocabulary import mentions
from core.wikibase import Time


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
