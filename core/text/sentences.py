"""Splitting text into sentences."""

import re
from functools import cache

from core.documents.model import Span
from core.text.language import entries, wording

_CLOSERS = r"""["'”’»)\]」』]*"""
_END = re.compile(rf"(?<![.!?…])[.!?…]+{_CLOSERS}(?:\[\d+\])*(?=\s)|[。！？]+{_CLOSERS}|\n")
_LAST_WORD = re.compile(r"\w+\Z")
_NEXT_WORD = re.compile(r"""\s*["'“‘«„(\[¿¡]*(\w*)(\.?)""")
_LONGEST_WORD = 20
_LONGEST_BRACKET = 200  # so that a bracket left open does not swallow the paragraph


def split_sentences(text: str, language: str) -> list[Span]:
    """The span of each sentence, without the space around it. A line break always ends one."""
    ends = [match.end() for match in _END.finditer(text) if _ends_sentence(match, language)]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(stripped)))
    return spans


def _ends_sentence(mark: re.Match[str], language: str) -> bool:
    if mark[0][0] in "\n。！？":
        return True
    text = mark.string
    following = _NEXT_WORD.match(text, mark.end())
    assert following  # every part of the pattern is optional
    if following[1][:1].islower() or _in_brackets(text, mark.end()):
        return False
    last = _LAST_WORD.search(text, max(0, mark.start() - _LONGEST_WORD), mark.start())
    if mark[0] != "." or not last:
        return True
    word = last[0]
    abbreviations, openers = _word_lists(language)
    is_initial = len(word) == 1 and word.isalpha()
    dots_numbers = wording(language).dotted_ordinals or following[1].isdecimal()  # "7. 11. 1982"
    is_ordinal = dots_numbers and word.isdecimal() and len(word) < 3
    if is_initial or is_ordinal or word.lower() in abbreviations:
        # "He moved to the U.S. There he married" is two sentences, "J. A. Smith" is not.
        return following[1] in openers and not following[2]
    return True


def _in_brackets(text: str, offset: int) -> bool:
    start = max(0, offset - _LONGEST_BRACKET)
    is_open = text.rfind("(", start, offset) > text.rfind(")", start, offset)
    return is_open and text.find(")", offset, offset + _LONGEST_BRACKET) >= 0


@cache
def _word_lists(language: str) -> tuple[frozenset[str], frozenset[str]]:
    """The abbreviations, and the words that have a capital only at the start of a sentence."""
    own = wording(language)
    abbreviations = entries(own.abbreviations) + entries(wording("en").abbreviations)
    openers = entries(own.function_words) + entries(own.pronouns)
    return frozenset(abbreviations), frozenset(word.capitalize() for word in openers)
