"""Dates in the two calendars."""

from calendar import isleap, monthrange
from datetime import date

from core.wikibase.compare import day_number
from core.wikibase.values import DAY, JULIAN, MONTH, Time

_DAY_NUMBER_OF_YEAR_ONE = 1_721_426
_DAYS_IN_400_YEARS = 146_097


def exists(time: Time) -> bool:
    """Whether its calendar has such a year, month and day, as far as its precision goes."""
    if time.year == 0 or time.month > 12:
        return False
    if (time.precision >= MONTH and not time.month) or (time.precision >= DAY and not time.day):
        return False
    year = time.year + (time.year < 0)  # there is no year 0, so 1 BCE was a leap year
    leap = year % 4 == 0 if time.calendar == JULIAN else isleap(year)
    return not time.day or time.day <= monthrange(2000 if leap else 2001, time.month)[1]


def gregorian_date(time: Time) -> tuple[int, int, int]:
    """A day's year, month and day in the Gregorian calendar, where 1 BCE is year 0."""
    # That calendar repeats every 400 years, which brings any day within the range of `date`.
    cycles, days = divmod(day_number(time) - _DAY_NUMBER_OF_YEAR_ONE, _DAYS_IN_400_YEARS)
    day = date.fromordinal(days + 1)
    return day.year + 400 * cycles, day.month, day.day
