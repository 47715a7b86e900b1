"""A value that changes is no use without its date."""

from core.suggestions.conventions.properties import KINDS
from core.suggestions.model import Reason, Refusal
from core.wikibase import Statement


def undated(statement: Statement) -> Refusal | None:
    """Refuse a population, home venue, party or the like that would pass for the present one."""
    changes = statement.property in KINDS.measured or statement.property in KINDS.lasting
    dated = any(snak.property in KINDS.occasion_qualifiers for snak in statement.qualifiers)
    if changes and not dated:
        return Refusal(Reason.UNDATED, "the value changes over time, and the page gives no date")
    return None
