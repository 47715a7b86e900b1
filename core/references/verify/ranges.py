"""Dates that stand in a range, and ranges that stand after a name."""

import re

from core.references.verify.found import Found
from core.references.verify.traits import TRAITS
from core.wikibase import Time

_DASH = re.compile(r"[–—]|(?<![^\W\d])-|-(?![^\W\d])")
_OPEN_END = re.compile(r" ?[-–—] ?(?:$|[)?.,;]|present)")
_SHORTEST_LIFE, _LONGEST_LIFE = 15, 115


def range_ends(found: Found, others: list[Found]) -> tuple[Found | None, Found | None]:
    """The start and end of the range that a date is in; two Nones for a date that stands alone."""
    place = others.index(found)
    if place and _are_joined(others[place - 1], found):
        return others[place - 1], found
    if place + 1 < len(others) and _are_joined(found, others[place + 1]):
        return found, others[place + 1]
    return (found if _OPEN_END.match(found.passage.text, found.span[1]) else None), None


def _are_joined(first: Found, second: Found) -> bool:
    """ "1815–1852", "1815 to 1852", and with places: "1815, London – 1852, Paris"."""
    passage = first.passage
    between = passage.text[first.span[1] : second.span[0]]
    if ")" in between or passage.plain_words(first.end, max(second.start, first.end)) > 0:
        return False
    is_one_word = second.start - first.end == 1 and between.strip().isalpha()
    return bool(_DASH.search(between)) or (
        is_one_word
        and not passage.has("conjunctions", first.end, second.start)
        and not passage.has("locatives", first.end, second.start)
    )


def is_wrong_end(property_id: str, found: Found, others: list[Found]) -> bool:
    """Whether a date ends a range where the property wants a start, or the other way round."""
    start, end = range_ends(found, others)
    return (property_id in TRAITS.starts and end is found) or (
        property_id in TRAITS.ends and start is found
    )


def is_uncertain(found: Found, others: list[Found]) -> bool:
    """Whether a date is a limit or a guess: "before 1900", "1900?", "1900 or 1901"."""
    passage = found.passage
    if passage.has("bounds", found.start - 1, found.start):
        return True
    if passage.text.startswith(("?", " (?)", "/"), found.span[1]):
        return True
    return any(
        passage.has("alternatives", first.end, second.start) and second.start - first.end == 1
        for other in others
        for first, second in ((found, other), (other, found))
    )


def could_be_a_life(start: Found, end: Found | None) -> bool:
    """False for a range as short as a term of office."""
    if end is None or not isinstance(start.value, Time) or not isinstance(end.value, Time):
        return True
    is_dated = start.value.day and end.value.day
    return (0 if is_dated else _SHORTEST_LIFE) <= end.value.year - start.value.year <= _LONGEST_LIFE
