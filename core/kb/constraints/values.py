"""Constraints on a value by itself. A checker's message follows the property's name."""

from functools import lru_cache

import regex

from core.kb.constraints.model import ITEMS, Constraint, Finding, Spot, UndecidableError
from core.wikibase import EntityId, Monolingual, NoValue, Quantity, String

_PATTERN = "P1793"
_PATTERN_HINT = "P2916"
_NAMESPACE = "P2307"

_PATTERN_SECONDS = 0.25
_PCRE_QUOTED = regex.compile(r"\\Q(.*?)(?:\\E|$)|\\.", regex.DOTALL)
_BAD_IN_TITLE = regex.compile(r"[#<>\[\]|{}_]|%[0-9A-Fa-f]{2}|://")


def one_of(spot: Spot, constraint: Constraint) -> Finding | None:
    if spot.value in constraint.values(ITEMS):
        return None
    allowed = spot.any_of(constraint.ids(ITEMS)) or "no item"
    return Finding(f"should be {allowed}, not {spot.show(spot.value)}")


def none_of(spot: Spot, constraint: Constraint) -> Finding | None:
    if spot.value in constraint.values(ITEMS):
        return Finding(f"should not be {spot.show(spot.value)}")
    return None


def text_format(spot: Spot, constraint: Constraint) -> Finding | None:
    if not isinstance(spot.value, String | Monolingual):
        return None
    for pattern in constraint.values(_PATTERN):
        if isinstance(pattern, String) and not _matches(pattern.text, spot.value.text):
            hints = constraint.values(_PATTERN_HINT)
            english = [h.text for h in hints if isinstance(h, Monolingual) and h.language == "en"]
            form = english[0] if english else pattern.text
            return Finding(f"“{spot.value.text}” does not have the form {form}")
    return None


def _matches(pattern: str, text: str) -> bool:
    try:
        return _compile(pattern).fullmatch(text, timeout=_PATTERN_SECONDS) is not None
    except (regex.error, TimeoutError) as error:
        raise UndecidableError(pattern) from error


@lru_cache(maxsize=1024)
def _compile(pcre: str) -> regex.Pattern[str]:
    r"""`regex` reads PCRE, except for \Q...\E."""
    return regex.compile(
        _PCRE_QUOTED.sub(lambda m: m[0] if m[1] is None else regex.escape(m[1]), pcre)
    )


def commons_link(spot: Spot, constraint: Constraint) -> Finding | None:
    """Only the form of the title: whether the page exists is for Commons to say."""
    if not isinstance(spot.value, String):
        return None
    title = spot.value.text
    prefixes = tuple(f"{n.text}:" for n in constraint.values(_NAMESPACE) if isinstance(n, String))
    # A data page is the one kind that Wikibase names with its namespace.
    if _BAD_IN_TITLE.search(title) or (title.startswith(prefixes) and prefixes != ("Data:",)):
        return Finding(f"“{title}” should be a plain title on Commons, without its namespace")
    return None


def allowed_units(spot: Spot, constraint: Constraint) -> Finding | None:
    if not isinstance(spot.value, Quantity):
        return None
    unit = spot.value.unit
    if (EntityId(unit) if unit else NoValue()) in constraint.values(ITEMS):
        return None
    units = spot.any_of(constraint.ids(ITEMS))
    return Finding(f"should be in {units}" if units else "should have no unit")


def integer(spot: Spot, _: Constraint) -> Finding | None:
    value = spot.value
    if isinstance(value, Quantity):
        amounts = (value.amount, value.lower, value.upper)
        if any(amount and amount.partition(".")[2].strip("0") for amount in amounts):
            return Finding(f"should be a whole number, not {spot.show(value)}")
    return None


def no_bounds(spot: Spot, _: Constraint) -> Finding | None:
    if isinstance(spot.value, Quantity) and (spot.value.lower or spot.value.upper):
        return Finding("should have no margin of error")
    return None
