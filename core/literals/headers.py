"""What a column's header says about its numbers."""

import re
from functools import lru_cache

from msgspec import Struct

from core.literals.language import tidy
from core.literals.number_grammar import number_grammar
from core.literals.units import SYMBOLS, UNITS

_MAX_LENGTH = 300
_PIECE_BREAK = re.compile(r"[()\[\]（）]|(?<!/)\n|, ")
# Before a unit, a number or an unknown abbreviation may scale it: "1000 m²", "bill. US$".
_MAY_SCALE = re.compile(r"(?!(?:19|20)\d\d$).*[\d.]")
_MAX_UNIT_WORDS = 5


class HeaderUnit(Struct, frozen=True):
    """The unit and power of ten that a header gives to the numbers under it."""

    unit: str | None = None
    exponent: int = 0


@lru_cache(4096)
def header_unit(header: str, language: str) -> HeaderUnit | None:
    """Read "Area (km²)". None where the numbers are not plain, but their unit is in doubt."""
    if len(header) > _MAX_LENGTH:
        return None
    units, exponents = set(), set()
    for index, piece in enumerate(map(tidy, _PIECE_BREAK.split(header))):
        words, found = _split_unit(piece, language, is_title=index == 0)
        if found is None or number_grammar(language).header_doubt.search(words):
            return None
        units.add(found.unit)
        exponents.add(found.exponent)
    units.discard(None)
    exponents.discard(0)
    if len(units) > 1 or len(exponents) > 1:
        return None
    return HeaderUnit(next(iter(units), None), next(iter(exponents), 0))


def _split_unit(piece: str, language: str, is_title: bool) -> tuple[str, HeaderUnit | None]:
    """Take the unit off the end of a piece of a header."""
    grammar = number_grammar(language)
    words = piece.split()
    if piece.startswith("%"):  # "% of votes"
        return "", HeaderUnit(SYMBOLS["%"])
    for start in range(max(0, len(words) - _MAX_UNIT_WORDS), len(words)):
        match = grammar.header_unit.fullmatch(" ".join(words[start:]))
        if not match:
            continue
        unit = grammar.unit(match["unit"]) if match["unit"] else None
        stands_alone = start == 0 and not is_title
        if unit and (
            _is_initial(match["unit"]) or (_may_be_a_word(match[0], unit) and not stands_alone)
        ):
            continue
        if start and (
            grammar.rate.search(words[start - 1]) or _MAY_SCALE.fullmatch(words[start - 1])
        ):
            return piece, None
        exponent = grammar.exponent(match["scale"]) if match["scale"] else 0
        return " ".join(words[:start]), HeaderUnit(unit, exponent)
    return piece, HeaderUnit()


def _may_be_a_word(text: str, unit: str) -> bool:
    """As in "Year", "Opening day" and "Built in"."""
    return UNITS[unit].dimension in ("time", "calendar") or text == "in"


def _is_initial(name: str) -> bool:
    """As in "Group V", or М for "men"."""
    return len(name) == 1 and name.isupper()
