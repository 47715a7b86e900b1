"""The cheap test that spares most table cells the grammars."""

import re

MAX_LENGTH = 120
CACHE_SIZE = 1 << 15

# Every literal has a digit, but for a century in Roman numerals or the first year of an era.
_SIGN_OF_A_VALUE = re.compile(r"[\d元]|\b[IVX]+(?:\b|[eèᵉ])")


def may_hold_value(text: str) -> bool:
    """False for text that is too long for a literal, or has no number in it."""
    return len(text) <= MAX_LENGTH and _SIGN_OF_A_VALUE.search(text) is not None
