"""Dates that a statement needs, and dates that cannot be right."""

from core.suggestions.conventions.properties import END, KINDS, START
from core.suggestions.model import Reason, Refusal
from core.wikibase import Statement, Time


def undated(statement: Statement) -> Refusal | None:
    """Refuse a population, home venue, party or the like that would pass for the present one."""
    changes = statement.property in KINDS.measured or statement.property in KINDS.lasting
    dated = any(snak.property in KINDS.occasion_qualifiers for snak in statement.qualifiers)
    if changes and not dated:
        return Refusal(Reason.UNDATED, "the value changes over time, and the page gives no date")
    return None


def ends_before_it_starts(statement: Statement) -> bool:
    """Whether its start and end were misread, or are wrong on the page."""
    return any(
        isinstance(start, Time) and isinstance(end, Time) and end.year < start.year
        for start in statement.qualifier_values(START)
        for end in statement.qualifier_values(END)
    )
