"""The word lists in `words/`, as patterns."""

import re
import tomllib
from functools import cache
from importlib.resources import files

_UNSPACED = frozenset({"ja"})
_LETTER = r"[^\W_]"  # an underscore parts the words of a parameter's name


def mentions(text: str, words: str, language: str) -> bool:
    """Whether the text holds a word from the named list, in the language or in English."""
    return bool(text) and word_pattern(words, language).search(text) is not None


@cache
def word_pattern(words: str, language: str) -> re.Pattern[str]:
    """Finds the words of the named list."""
    choices = []
    for code in dict.fromkeys(["en", language]):
        if listed := _lists(code).get(words):
            choice = "|".join(re.escape(word).replace(r"\*", r"\w*") for word in listed)
            choices.append(
                choice if code in _UNSPACED else rf"(?<!{_LETTER})(?:{choice})(?!{_LETTER})"
            )
    if not choices:
        raise KeyError(f"words/en.toml has no list {words!r}")
    return re.compile("|".join(choices), re.IGNORECASE)


@cache
def _lists(language: str) -> dict[str, list[str]]:
    known = {path.name: path for path in files(__package__).joinpath("words").iterdir()}
    path = known.get(f"{language}.toml")
    return tomllib.loads(path.read_text("utf-8")) if path else {}
