"""The items that plain text names. A doubtful name is left unlinked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import regex
from babel import Locale, localedata

from core.documents.model import Page
from core.kb import KnowledgeBase
from core.linking.names import find_names
from core.linking.non_topics import non_topic_items
from core.suggestions.privacy import HUMAN
from core.text.language import entries, wording
from core.wikibase import Entity

_CAPITALISED = r"(?:(?:\p{Lu}\.)+|\p{Ll}?\p{Lu}[\w&]*(?:(?:-|['’](?!s\b))\w+)*)"
# Short words may stand inside a name: "Bank of England", "Ludwig van Beethoven".
_RUN = regex.compile(rf"\b{_CAPITALISED}(?: (?:\p{{Ll}}{{1,3}} ){{0,2}}{_CAPITALISED})*")
_LOWER_CASE_WORD = regex.compile(r"\b\p{Ll}+\b")
_LONGEST_NAME = 6  # words

_Place = tuple[int, int]


def count_mentions(kb: KnowledgeBase, text: str, page: Page) -> Counter[str]:
    """How often each item is named. A person who is named in full is counted by surname too."""
    runs = Counter(_RUN.findall(text))
    plain = {*_LOWER_CASE_WORD.findall(text), *_never_names(page.language)}
    names = {run: dict(_names(run.split(), plain)) for run in runs}
    bearers = _bearers(kb, {name for own in names.values() for name in own.values()}, page)
    people = {name: bearer for name, bearer in bearers.items() if _is_person(bearer)}
    bearers |= {name.rpartition(" ")[2]: person for name, person in people.items()}
    counts: Counter[str] = Counter()
    for run, own in names.items():
        for name in _longest_first({place: name for place, name in own.items() if name in bearers}):
            counts[bearers[name].id] += runs[run]
    return counts


@cache
def _never_names(language: str) -> list[str]:
    """Function words, and the months and days, which have capitals and items."""
    locale = Locale(language if localedata.exists(language) else "en")
    dates = [*locale.months["format"]["wide"].values(), *locale.days["format"]["wide"].values()]
    return [*entries(wording(language).function_words), *map(str.lower, dates)]


def _names(words: Sequence[str], plain: set[str]) -> Iterator[tuple[_Place, str]]:
    """Each stretch of a run that may be a name. One word must have no capitalised neighbour."""
    named = [not word.islower() and word.lower() not in plain for word in words]
    for start, first in enumerate(words):
        for end in range(start + 2, min(start + _LONGEST_NAME, len(words)) + 1):
            if not (first.islower() or words[end - 1].islower()) and any(named[start:end]):
                yield (start, end), " ".join(words[start:end])
        if named[start] and len(first) > 1 and sum(named[max(start - 1, 0) : start + 2]) == 1:
            yield (start, start + 1), first


def _longest_first(names: dict[_Place, str]) -> Iterator[str]:
    taken: set[int] = set()
    for start, end in sorted(names, key=lambda place: place[0] - place[1]):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            yield names[start, end]


def _bearers(kb: KnowledgeBase, names: set[str], page: Page) -> dict[str, Entity]:
    found = {name: each[0].items for name, each in find_names(kb, sorted(names), page).items()}
    entities = kb.entities(item for items in found.values() for item in items)
    chosen = {
        name: bearer
        for name, items in found.items()
        if (bearer := _bearer(name, [entities[i] for i in items if i in entities], page.language))
    }
    non_topics = non_topic_items(kb, chosen.values())
    return {name: bearer for name, bearer in chosen.items() if bearer.id not in non_topics}


def _bearer(name: str, candidates: list[Entity], language: str) -> Entity | None:
    """The one whose article has that title, or else the only one that is spelt just so."""
    proper = [each for each in candidates if not (each.label(language) or "").islower()]
    titled = [each for each in proper if name in _titles(each)]
    spelt = [
        each
        for each in proper
        if name in each.names(language)
        and (" " in name or name.isupper())
        # An article titled "Name (singer)" shows that there are others of the name.
        and not any(title.startswith((f"{name} (", f"{name},")) for title in _titles(each))
    ]
    best = titled or spelt
    return best[0] if len(best) == 1 else None


def _titles(entity: Entity) -> list[str]:
    return [sitelink.title for sitelink in entity.sitelinks.values()]


def _is_person(entity: Entity) -> bool:
    return HUMAN in entity.targets("P31")
