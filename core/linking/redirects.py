"""Telling a redirect that is another name of its target from one that is another thing.

Wikis redirect a song to its album and a singer to the band, so sameness has to be shown.
"""

import unicodedata
from string import ascii_lowercase

import regex
from rapidfuzz.distance import OSA

from core.wikibase import Entity

_QUALIFIED = regex.compile(r"(?P<name>.+?)(?: \((?P<qualifier>.+)\)|, (?P<qualifier>.+))")
# `+` and `#` tell C++ and C# from C. Japanese has no spaces, so each kanji counts as a word.
_WORD = regex.compile(r"\p{Han}|[[\w+#]--\p{Han}]+", regex.V1)
_ACCENT = regex.compile(r"[\u0300-\u036f]")
_NUMBER = regex.compile(r"\d+")
_ROMAN_NUMERAL = regex.compile(r"[mdclxvi]+")
_INITIALS = frozenset(ascii_lowercase)  # "U.S." where the target says "American"
_MIN_RESPELT_LENGTH = 6


def is_another_name(title: str, target_title: str, target: Entity, language: str) -> bool:
    """Whether a redirect's title names the very item that it leads to."""
    names = [target_title, _split(target_title)[0], *target.names(language)]
    if any(_spelt_alike(title, name) for name in names):
        return True
    # "Anaconda (film)" is "Anaconda (1997 film)", but "Anaconda (soundtrack)" is not.
    bare, qualifier = _split(title)
    described = _words(f"{target_title} {target.descriptions.get(language, '')}")
    claimed = {word for word in _words(qualifier) if word not in _INITIALS}
    return (
        bool(claimed)
        and claimed.issubset(described)
        and any(_spelt_alike(bare, name) for name in names)
    )


def _split(title: str) -> tuple[str, str]:
    match = _QUALIFIED.fullmatch(title)
    return (match["name"], match["qualifier"]) if match else (title, "")


def _words(text: str) -> list[str]:
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold())))


def _spelt_alike(first: str, second: str) -> bool:
    if _NUMBER.findall(first) != _NUMBER.findall(second):
        return False
    words, others = _words(first), _words(second)
    if "".join(words) == "".join(others):
        return bool(words)
    if len(words) != len(others):
        return False
    differences = [
        (word, other) for word, other in zip(words, others, strict=True) if word != other
    ]
    return len(differences) == 1 and _is_respelling(*differences[0])


def _is_respelling(word: str, other: str) -> bool:
    """One letter inside a long word. A changed ending is often someone else: Ivanov, Ivanova."""
    return (
        min(len(word), len(other)) >= _MIN_RESPELT_LENGTH
        and not _ROMAN_NUMERAL.fullmatch(word)
        and (word[0], word[-1]) == (other[0], other[-1])
        and OSA.distance(word, other) == 1
    )
