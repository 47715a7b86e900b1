"""The small words that shape a sentence: pronouns, negations, links between its parts."""

from functools import cache
from typing import Literal, get_args

from core.text.language import LANGUAGES, entries, wording
from core.text.words import Phrases, Words

Marker = Literal[
    "function_words",
    "conjunctions",
    "alternatives",
    "clause_openers",
    "articles",
    "copulas",
    "locatives",
    "honorifics",
    "pronouns",
    "relative_pronouns",
    "other_people",
    "hedges",
    "bounds",
    "nearness",
    "asides",
]
Markers = list[frozenset[Marker]]

# The lists whose words are never a name, nor say anything by themselves.
SMALL: frozenset[Marker] = frozenset(get_args(Marker)) - {
    "honorifics",
    "other_people",
    "hedges",
    "nearness",
    "asides",
}


def find_markers(words: Words) -> Markers:
    """For each word, the lists of its language's file that it is on."""
    markers: Markers = [frozenset()] * len(words)
    for start, end, tags in _phrases(words.language).find(words):
        # In so short a word an accent matters: "è" is not "e", nor "würde" "wurde".
        written = words.written(start).lower() if end - start == 1 else None
        names = frozenset(name for name, entry in tags if written in (None, entry))
        for index in range(start, end):
            markers[index] |= names
    return markers


@cache
def _phrases(language: str) -> Phrases[tuple[Marker, str]]:
    lists = wording(language if language in LANGUAGES else "en")
    listed = [
        (entry, (name, entry))
        for name in get_args(Marker)
        for entry in entries(getattr(lists, name))
    ]
    return Phrases(listed, language, stems=False)
