"""What a column's text looks like. This is lenient, unlike the reading of a cell's value."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean

from core.lexicon.words import YEAR, words
from core.linking.cells import LinkedCell

SAMPLE_CELLS = 15
TIMES = frozenset({"year", "date", "period"})
NUMBERS = frozenset({"number", "rank", "measure", "figure", "clock"})

_LOOKS = re.compile(
    r"(?P<number>[-+−]?\d[\d,.\s]*(?:st|nd|rd|th)?$|[T=]\d+$)"
    r"|(?P<coordinate>[^°]*\d°[^°]*\d°)"
    r"|(?P<clock>\+? ?\d+:\d\d[\d:.]*$)"
    r"|(?P<score>\d+ ?[-–:] ?\d+(?: ?[(,].*)?$)"
    r"|(?P<measure>\d[\d,.\s]*(?:[^\W\d]|[%'′(])|[$€£] ?\d)"
    r"|(?P<figure>[-+−(#]? ?\d)"
    r"|(?P<url>https?://|www\.)"
    r"|(?P<code>[A-Z][A-Z\d/ -]{0,7}$|[^\s\d]*\d\S*$)",
    re.DOTALL,
)
_PERIOD = re.compile(r"\d{4}[\s)]*[-–—](?!\d\d-)\s*(?:\d\d\b|.*\d{4}|[^\W\d]+$|$)", re.DOTALL)
_INTEGER = re.compile(r"\d{1,9}")


def commonest(values: Iterable[str]) -> tuple[str, int]:
    """The most frequent value that is not empty, and its count."""
    return next(iter(Counter(filter(None, values)).most_common(1)), ("", 0))


def _look(text: str) -> str:
    if len(text) < 70 and (year := YEAR.search(text)):
        if _PERIOD.search(text):
            return "period"
        if year.start() == 0 and not text[4:5].strip(" \n/("):
            return "year"
        if sum(map(str.isalpha, text)) < (22 if sum(map(str.isdigit, text)) > 4 else 12):
            return "date"
    match = _LOOKS.match(text[:100])
    return str(match.lastgroup) if match else "text"


def _counts_up(cells: Sequence[LinkedCell]) -> bool:
    numbers = [int(found[0]) for cell in cells if (found := _INTEGER.search(cell.text))]
    if len(set(numbers)) * 2 <= len(numbers) or len(numbers) < 2:
        return False
    return fmean(0 <= later - earlier <= 9 for earlier, later in pairwise(numbers)) > 0.85


def column_look(cells: Sequence[LinkedCell], header: str) -> str:
    """One word for the filled cells of a column: "text", "date", "rank" and so on."""
    sample = cells[:: 1 + len(cells) // SAMPLE_CELLS]
    look, _ = commonest(_look(cell.text) for cell in sample)
    if look == "number" and not any("." in cell.text.rstrip(".") for cell in sample):
        return "rank" if _counts_up(cells) else look
    if look in ("text", "measure", "figure") and "date" in words(header):  # as in "28 March"
        return "date" if sum(cell.has_digits for cell in sample) * 2 > len(sample) else look
    return look or "empty"
