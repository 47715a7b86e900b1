"""Reads a category's name as a noun phrase: "Rivers of Peru" holds rivers, "Peru" nothing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import NamedTuple

from core.taxonomy.backbone import LIST, PERSON
from core.taxonomy.grammar import Grammar, tails

# Above zero for a word that is usually in lower case, below zero for a name, zero if unknown.
Usage = Callable[[str], int]

_BRACKETS = re.compile(r" \([^()]*\)")
_MAX_MODIFIERS = 3
_LOWER_CASE_WEIGHT = 5  # common words occur in names, but names are never in lower case
_NAME_LINKS = ("of", "for", "at")  # "University of Delhi alumni"


class Head(NamedTuple):
    """What a category with a plural head holds."""

    phrase: str  # in the singular, with the modifiers that narrow its kind; "" for a mere role
    context: str  # the rest of the name, which "Rivers of Peru" and "Landforms of Peru" share


def word_usage(titles: Iterable[str], grammar: Grammar) -> Usage:
    """Every title starts with a capital, so only later words show whether a word is a name."""
    counts = Counter(word for title in titles for word in title.split(" ")[1:])
    counts.update(word.capitalize() for word in grammar.nationalities)
    return lambda word: _LOWER_CASE_WEIGHT * counts[word] - counts[word.capitalize()]


def read_head(title: str, grammar: Grammar, usage: Usage) -> Head | None:
    """None for a category that is named for a topic or for one thing."""
    if grammar.lists.match(title):
        return Head(grammar.labels[LIST], title)
    words = (_BRACKETS.sub("", title) if "(" in title else title).split()
    words = [word for word in words if word not in grammar.transparent]
    if not words:
        return None
    if grammar.head_first:
        return _leading_head(words, grammar, usage)
    at = _find_head(words, grammar)
    if at is None and not grammar.topics.match(title):
        at = _head_after_name(words, grammar)
    return None if at is None else _trailing_head(words, at, grammar, usage)


def _find_head(words: list[str], grammar: Grammar) -> int | None:
    """The plural that ends the opening noun phrase."""
    last = len(words) - 1
    for at, word in enumerate(words):
        if at and word in grammar.boundaries:
            break
        if grammar.singular(word.lower()) and (at == last or _ends_phrase(words, at + 1, grammar)):
            return at
    return None


def _ends_phrase(words: list[str], at: int, grammar: Grammar) -> bool:
    if words[at] in grammar.boundaries:
        return True
    # In "Sports governing bodies" and "Women playing cricket" it is a part of the phrase.
    goes_on = at + 1 < len(words) and words[at + 1].islower() and grammar.singular(words[at + 1])
    dangles = at + 1 == len(words) and words[at].endswith("ing")
    return bool(grammar.participles.fullmatch(words[at])) and not (goes_on or dangles)


def _head_after_name(words: list[str], grammar: Grammar) -> int | None:
    singular = grammar.singular(words[-1]) if words[-1].islower() else None
    is_name = all(word in _NAME_LINKS for word in words if word in grammar.boundaries)
    if singular and is_name and (singular in grammar.roles or PERSON in grammar.lineage(singular)):
        return len(words) - 1
    return None


def _trailing_head(words: list[str], at: int, grammar: Grammar, usage: Usage) -> Head | None:
    head = grammar.singular(words[at].lower()) or ""
    if not _is_common_noun(words, at, head, grammar, usage):
        return None
    start, phrase = _known_phrase(words, at, head, grammar)
    if start == at and _is_second_of_two(words, at, grammar):
        return Head("", _context(words, at - 2, at))
    if head in grammar.roles:
        return Head("", _context(words, start, at))
    usual = grammar.usual(phrase or head)
    # "Silent film actresses" are silent film actors, but "Road deaths" are no road persons.
    takes_modifiers = usual != PERSON and grammar.conjunctions.isdisjoint(phrase.split())
    modifiers = _modifiers(words, start, grammar, usage) if takes_modifiers else []
    noun = usual if not modifiers or phrase.split()[:-1] == usual.split()[:-1] else phrase
    whole = grammar.usual(" ".join([*modifiers, noun]))
    return Head(whole, _context(words, start - len(modifiers), at))


def _is_common_noun(words: list[str], at: int, head: str, grammar: Grammar, usage: Usage) -> bool:
    """Unlike "Athens" and "Western Ghats". An office keeps its capitals: "Chief Ministers of"."""
    if words[at].islower():
        return True
    is_office = head in grammar.roles or PERSON in grammar.lineage(head)
    if at:
        return is_office and words[at + 1 : at + 2] == ["of"]
    return (
        is_office
        or head in grammar.known
        or (words[0][1:].islower() and usage(words[0].lower()) >= 0)
    )


def _known_phrase(words: list[str], at: int, head: str, grammar: Grammar) -> tuple[int, str]:
    """The longest backbone name that the head is in, and the word that it starts at."""
    if len(words) > at + 2 and (phrase := f"{head} of {words[at + 2]}") in grammar.known:
        return at, phrase
    for start in range(max(0, at - _MAX_MODIFIERS), at + 1):
        before = [word.lower() for word in words[start:at]]
        for last in (head, words[at]):
            if (phrase := " ".join([*before, last])) in grammar.known:
                return start, phrase
    return at, ""


def _is_second_of_two(words: list[str], at: int, grammar: Grammar) -> bool:
    """A member of "Hotels and restaurants" may be either."""
    joined = at > 1 and words[at - 1] in grammar.conjunctions
    return joined and grammar.singular(words[at - 2].lower()) is not None


def _modifiers(words: list[str], start: int, grammar: Grammar, usage: Usage) -> list[str]:
    def narrows(at: int) -> bool:
        word = words[at].lower()
        is_common = words[at] == word if at else usage(word) > 0
        is_shared = at > 0 and words[at - 1] in grammar.conjunctions  # "track and field"
        is_idle = word.rpartition("-")[2] in grammar.idle or word in grammar.boundaries
        return is_common and word.replace("-", "").isalpha() and not (is_shared or is_idle)

    run = list(takewhile(narrows, range(start - 1, max(-1, start - 1 - _MAX_MODIFIERS), -1)))
    # Half of a compound, as in "(Application) layer protocols", is worse than none.
    first = words[0].lower()
    may_be_cut = run[-1:] == [1] and first.isalpha() and not (first in grammar.idle or usage(first))
    return [] if may_be_cut else [words[at].lower() for at in reversed(run)]


def _context(words: list[str], start: int, at: int) -> str:
    after = takewhile(lambda word: word != "by", words[at + 1 :])  # "by country" only sorts
    return " ".join([*words[:start], *after])


def _leading_head(words: list[str], grammar: Grammar, usage: Usage) -> Head | None:
    """Adjectives follow the head, and most name a nation, so only listed ones make a class."""
    first, pair = words[0].lower(), " ".join(words[:2]).lower()
    if len(words) > 1 and pair in grammar.known:
        return Head(grammar.usual(pair), " ".join(words[2:]))
    head = grammar.singular(first)
    is_name = usage(first) < 0 or (len(words) > 1 and not words[1][0].islower())
    if not head or (is_name and head not in grammar.known):
        return None
    is_role = head in grammar.roles or (len(words) > 1 and words[1] in grammar.conjunctions)
    return Head("" if is_role else grammar.usual(head), " ".join(words[1:]))


def title_class(title: str, grammar: Grammar) -> str | None:
    """The backbone class in a page's title: "Heron (film)", "Columbia River", "Siege of Diu"."""
    name, bracket, qualifier = title.partition(" (")
    phrase = qualifier.rstrip(")") if bracket else name.partition(" of ")[0]
    named = next((tail for tail in tails(phrase.lower()) if tail in grammar.known), None)
    if named is None:
        return None
    # Unless it is in brackets, "Baker" is a surname, and "Rain Song" may be anything.
    is_telling = grammar.lineage(named)[-1] in ("place", "organization", "event")
    is_whole = phrase == name and " " not in name
    return grammar.usual(named) if bracket or (is_telling and not is_whole) else None
