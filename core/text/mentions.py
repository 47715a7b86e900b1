"""Finding a thing's names in text: in full, turned round, shortened, or by an alias."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.text.language import wording
from core.text.markers import SMALL, Markers, find_markers
from core.text.words import Phrases, Words, folded_words

_ASIDE = re.compile(r" ?\([^()]*\)$")
_WITHIN_NAME = re.compile(r"[ '’-]?|\. ?|\.? [\"“]|[\"”] ")
_LONGEST_CODE = 3
_MOST_MIDDLE_NAMES = 2


class Mention(NamedTuple):
    """Words `[start, end)` that name something."""

    start: int
    end: int
    is_short: bool = False  # a surname, say: it means the thing only where that is the topic


def name_runs(words: Words, markers: Markers) -> list[Mention]:
    """Every run of capitalised words. One that starts a sentence may be an ordinary word."""
    runs: list[Mention] = []
    for index, marked in enumerate(markers):
        word = words.written(index)
        if not word[0].isupper() or (marked & SMALL and (len(word) > 1 or index == 0)):
            continue
        gap = words.gap(index, index)
        is_joined = runs and runs[-1].end == index and _WITHIN_NAME.fullmatch(gap)
        if is_joined and ("." not in gap or len(words.folded[index - 1]) <= _LONGEST_CODE):
            runs[-1] = Mention(runs[-1].start, index + 1)
        else:
            runs.append(Mention(index, index + 1))
    return runs


def spellings(name: str, language: str) -> Iterator[str]:
    """A name as given, and without its bracketed note, leading article or title."""
    yield name
    words = Words(_ASIDE.sub("", name), language)
    yield words.text
    if len(words) > 2 and find_markers(words)[0] & {"articles", "honorifics"}:
        yield words.text[words.spans[1][0] :]


def _personal_parts(name: str) -> list[str]:
    """The words of a name that could be a person's; else none."""
    parts = name.split()
    is_personal = 2 <= len(parts) <= 5 and parts[0][0].isupper() and parts[-1][0].isupper()
    return parts if is_personal and not any(c.isdigit() or c in ",:(" for c in name) else []


class Names:
    """The ways to write one thing's name."""

    def __init__(self, names: Iterable[str], language: str) -> None:
        self._language = language
        full = list(dict.fromkeys(s for name in names for s in spellings(name, language) if s))
        self._codes = {name for name in full if len(name) <= _LONGEST_CODE and name.isupper()}
        common = [name for name in full if name.islower() or wording(language).inflects_names]
        self._lower_case = {
            word for name in full if not name[0].isupper() for word in Words(name, language).stems
        }
        self._common = Phrases(((name, "full") for name in common), language, stems=True)
        self._parts = {word for name in full for word in folded_words(name)}
        self._ends: set[str] = set()
        self._personal: list[tuple[str, ...]] = []
        forms = [(name, "full") for name in full]
        for parts in filter(None, map(_personal_parts, full)):
            forms += self._personal_forms(parts)
        self._proper = Phrases(forms, language, stems=False)
        self.keywords = self._common.keywords() | self._proper.keywords()
        self.keywords |= {parts[-1] for parts in self._personal}
        self.short_keywords = self.keywords | self._ends

    def _personal_forms(self, parts: list[str]) -> list[tuple[str, str]]:
        *given, family = parts
        if any("locatives" in marked for marked in find_markers(Words(" ".join(parts), "en"))):
            return []  # "Bank of England" is not called "England"
        ends = folded_words(given[0])[:1] + folded_words(family)[-1:]
        self._ends |= {word for word in ends if len(word) > 2}
        self._personal.append(folded_words(" ".join(parts)))
        initials = " ".join(part[0] for part in given)
        return [(f"{family} {' '.join(given)}", "inverted"), (f"{initials} {family}", "initials")]

    def find(self, words: Words) -> list[Mention]:
        """Where a whole name stands, in order."""
        found: dict[int, Mention] = {}
        for start, end, forms in self._common.find(words) + self._proper.find(words):
            if self._is_written_as_name(words, start, end, forms):
                found[start] = Mention(start, max(end, found.get(start, (0, 0))[1]))
        for mention in self._with_middle_names(words):
            found.setdefault(mention.start, mention)
        return sorted(found.values())

    def _with_middle_names(self, words: Words) -> Iterator[Mention]:
        """James Hadley Billington, for James Billington or James H. Billington."""
        for given, *middle, family in self._personal:
            if family not in words.folded:
                continue
            for start in (index for index, word in enumerate(words.folded) if word == given):
                for last in range(start + 1, min(start + _MOST_MIDDLE_NAMES + 2, len(words))):
                    is_joined = _WITHIN_NAME.fullmatch(words.gap(last, last))
                    if not is_joined or not words.written(last)[0].isupper():
                        break
                    initials = {word[0] for word in words.folded[start + 1 : last]}
                    clashes = middle and initials and middle[0][0] not in initials
                    if words.folded[last] == family and not clashes:
                        yield Mention(start, last + 1)

    def _is_written_as_name(
        self, words: Words, start: int, end: int, forms: frozenset[str]
    ) -> bool:
        written = words.text[slice(*words.span(start, end))]
        if "full" not in forms:
            is_inverted = "," in written or written.split()[0].isupper()  # "SMITH John"
            return written[0].isupper() and ("initials" in forms or is_inverted)
        if end - start > 1:
            return True
        if written.upper() in self._codes:
            return written in self._codes  # "US", not "us"
        return not written.islower() or words.stems[start] in self._lower_case  # not "reading"

    def find_short(self, words: Words, markers: Markers) -> list[Mention]:
        """Whole names, and the shortened ones that no other given name stands beside."""
        whole = self.find(words)
        taken = {index for mention in whole for index in range(mention.start, mention.end)}
        short = [
            Mention(run.start, run.end, is_short=True)
            for run in name_runs(words, markers)
            if taken.isdisjoint(range(run.start, run.end)) and self._is_short(words, markers, run)
        ]
        return sorted(whole + short)

    def _is_short(self, words: Words, markers: Markers, run: Mention) -> bool:
        own = [
            words.folded[index]
            for index in range(run.start, run.end)
            if "honorifics" not in markers[index]
        ]
        if not own or own[-1] not in self._ends:
            return False
        return all(word in self._parts for word in own) or (
            len(own) > 2 and own[0] in self._ends - {own[-1]}
        )
