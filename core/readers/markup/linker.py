"""From a name in a field to an item, only where no namesake can be meant."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from core.documents.titles import site_of
from core.kb import KnowledgeBase
from core.linking.names import MAX_NAME_LENGTH
from core.wikibase import Entity, Monolingual

_COUNTRY_CLASSES = ("Q6256", "Q3624078")
_PLACE_CLASSES = ("Q486972", "Q515", "Q56061")
_WITHIN = ("P131", "P17")
_LEVELS = 8
_PLACE_PARTS = re.compile(r"[,()]")
_MAX_WORDS_UNPUNCTUATED = 5


@dataclass(frozen=True)
class Linker:
    """Links the values on one subject's page."""

    kb: KnowledgeBase
    subject: Entity
    language: str

    def known(self, name: str, property_id: str) -> str | None:
        """The value of that name which the subject has already."""
        values = self.kb.entities(self.subject.targets(property_id)).values()
        return _only(value for value in values if self._is_called(value, name))

    def member(self, name: str, classes: Collection[str]) -> str | None:
        """The only bearer of a name in some classes. An alias of a common noun is often looser."""
        members = self._bearers(name, classes)
        is_noun = len(members) == 1 and (members[0].label(self.language) or "").islower()
        if is_noun and members[0].label(self.language) != name.lower():
            return None
        return _only(members)

    def name_part(self, word: str, classes: Collection[str]) -> str | None:
        """Each spelling of a name has its own item, as has each script that it comes from."""
        return _only(e for e in self._bearers(word, classes) if self._is_spelt(e, word))

    def place(self, text: str, property_id: str) -> str | None:
        """The first place in "Geelong, Victoria, Australia", if it lies in those that follow."""
        parts = [part.strip(" .") for part in _PLACE_PARTS.split(text) if part.strip(" .")]
        if len(parts) != 1:
            return self._place_within(parts[0], parts[1:], property_id) if parts else None
        if found := self.known(parts[0], property_id) or self._famous_place(parts[0]):
            return found
        words = parts[0].split()  # "Leicester England", where only the style sheet has a comma
        cuts = range(1, len(words)) if len(words) <= _MAX_WORDS_UNPUNCTUATED else ()
        splits = ((" ".join(words[:cut]), [" ".join(words[cut:])]) for cut in cuts)
        return next(filter(None, (self._place_within(*s, property_id) for s in splits)), None)

    def _place_within(self, name: str, larger: list[str], property_id: str) -> str | None:
        fitting = [p for p in self._places(name) if self._lies_in(p, larger[0])]
        known = [place for place in fitting if place.id in self.subject.targets(property_id)]
        return _only(known or fitting)

    def _famous_place(self, name: str) -> str | None:
        """A bare name must be one place's alone, and the title of that place's article."""
        places = self._places(name)
        article = places[0].sitelinks.get(site_of(self.language)) if places else None
        return _only(places) if article and article.title == name else None

    def _places(self, name: str) -> list[Entity]:
        """A country alone is too vague to be worth an editor's time."""
        places = self._bearers(name, _PLACE_CLASSES)
        return [place for place in places if set(place.targets("P31")).isdisjoint(_COUNTRY_CLASSES)]

    def _lies_in(self, place: Entity, name: str) -> bool:
        level = [place]
        for _ in range(_LEVELS):
            above = (key for each in level for within in _WITHIN for key in each.targets(within))
            level = list(self.kb.entities(above).values())
            if any(self._is_called(each, name) for each in level):
                return True
        return False

    def _bearers(self, name: str, classes: Collection[str]) -> list[Entity]:
        ids = self.kb.named([name], self.language) if len(name) <= MAX_NAME_LENGTH else {}
        bearers = self.kb.entities(ids.get(name, ())).values()
        return [bearer for bearer in bearers if self.kb.is_a(bearer.id, classes)]

    def _is_called(self, entity: Entity, name: str) -> bool:
        return name.casefold() in map(str.casefold, entity.names(self.language))

    def _is_spelt(self, entity: Entity, word: str) -> bool:
        native = [value.text for value in entity.values("P1705") if isinstance(value, Monolingual)]
        return word.casefold() in map(str.casefold, native or [entity.label(self.language) or ""])


def _only(entities: Iterable[Entity]) -> str | None:
    ids = {entity.id for entity in entities}
    return ids.pop() if len(ids) == 1 else None
