"""Finding items by name, and strings as they are."""

import re
from collections.abc import Sequence
from functools import cache

from core.literals.language import locale_of
from core.references.verify.found import Found
from core.references.verify.lines import Passage
from core.references.verify.traits import TRAITS, own_wording
from core.text.language import entries, wording
from core.text.mentions import Mention, Names
from core.text.words import fold, folded_words
from core.wikibase import Entity, Monolingual

_SCHEME = re.compile(r"^https?://(www\.)?|/$")
_JOINERS = "-./_:"
_MOST_NAMES = 200
_LONGEST_NAME = 4  # more capitalised words than this in a row are a list of names


def all_names(entity: Entity, language: str) -> list[str]:
    """The names in the page's language and English; where it has none there, every label."""
    names = entity.names(language)
    if language not in entity.labels:
        names += entity.labels.values()
    return list(dict.fromkeys(names))[:_MOST_NAMES]


class ItemFinder:
    """Finds an item by its label or an alias; a country by its adjective or addresses too."""

    def __init__(
        self, entity: Entity, narrower: Sequence[Entity], property_id: str, language: str
    ) -> None:
        names = all_names(entity, language)
        self.is_common_noun = (entity.label("en") or "").islower()
        self.country = next(filter(None, map(_country_codes().get, names)), None)
        if self.country:
            names += _country_names(self.country, language, property_id in TRAITS.describing)
        names += [name for each in narrower for name in all_names(each, language)]
        if property_id in TRAITS.describing:
            names += _describing_words(entity, property_id, language)
            # "bluegrass music" is "bluegrass" on a page about music.
            heads = entries(wording("en").implied_heads)
            names += [name.removesuffix(f" {head}") for name in names for head in heads]
        self._as_fields = set(map(folded_words, names))
        self._is_name_part = property_id in (TRAITS.given_name, TRAITS.family_name)
        could_be_country = bool(self.country or entity.statements)
        self.is_implausible = property_id in TRAITS.countries and not could_be_country
        self._names = Names(filter(None, names), language)
        self._types = [name for name, item in TRAITS.schema_types.items() if item == entity.id]
        self._address = TRAITS.addresses.get(self.country or "") if property_id == "P17" else None
        self.keywords = self._names.keywords | set(map(fold, self._types))
        if self._address:
            self.keywords |= set("0123456789")

    def find(self, passage: Passage) -> list[Found]:
        line = passage.line
        is_type = line.thing and passage.text in self._types
        if is_type:
            return [Found(passage, (0, len(passage.text)))]
        if self._is_completed_by_label(passage):
            return [Found(passage, passage.span(passage.after_label, len(passage)))]
        found = [
            Found(passage, passage.span(mention.start, mention.end), doubt=doubt)
            for mention in self._names.find(passage)
            if (doubt := self._doubt(passage, mention)) is not None
        ]
        if self._address and (address := re.search(self._address, passage.text)):
            found.append(Found(passage, address.span(), doubt="address"))
        return found

    def _is_completed_by_label(self, passage: Passage) -> bool:
        """As "Grade: II" names the item "Grade II", and "Party: Labour" the Labour Party."""
        label, value = folded_words(passage.line.label), passage.folded[passage.after_label :]
        return bool(label and value and {label + value, value + label} & self._as_fields)

    def _doubt(self, passage: Passage, mention: Mention) -> str | None:
        """None for "York" in "New York"."""
        longer = [
            index
            for run in passage.runs
            if run.start < mention.end and mention.start < run.end
            for index in range(run.start, run.end)
            if not mention.start <= index < mention.end and not passage.markers[index]
        ]
        if not longer or self._is_name_part or wording(passage.language).capitalises_nouns:
            return ""
        is_one_word = mention.end - mention.start == 1
        opens_sentence = longer == [0] and not passage.is_fragment
        is_adjective = self.country and passage.folded[mention.start] not in _country_words()
        if is_one_word and not (self.is_common_noun or opens_sentence or is_adjective):
            return None
        return "" if len(longer) > _LONGEST_NAME else "in_longer_name"


def _describing_words(entity: Entity, property_id: str, language: str) -> list[str]:
    """The words for one who has the value: "Croatian", "actress", "violist"."""
    forms = (value for key in TRAITS.other_forms for value in entity.values(key))
    words = [f.text for f in forms if isinstance(f, Monolingual) and f.language == language]
    label = entity.label(language) or ""
    endings = own_wording(language).role_endings.get(property_id, ())
    return words + [label.removesuffix(old) + new for old, new in endings if label.endswith(old)]


@cache
def _country_codes() -> dict[str, str]:
    english = locale_of("en")
    assert english
    return {name: code for code, name in english.territories.items() if code.isalpha()}


@cache
def _country_words() -> set[str]:
    return set(map(fold, _country_codes()))


def _country_names(code: str, language: str, with_adjectives: bool) -> list[str]:
    locale = locale_of(language)
    names = [locale.territories.get(code, "")] if locale else []
    if with_adjectives:
        english = next(name for name, own in _country_codes().items() if own == code)
        names += entries(wording(language).demonyms.get(english, ""))
    return names


class TextFinder:
    """Finds a string whole: "1950.12" is not in "1950.123" or "1950.12.4"."""

    def __init__(self, text: str) -> None:
        self._text = fold(" ".join(_SCHEME.sub("", text).split()))
        self._words = folded_words(text)
        self.keywords = {max(folded_words(self._text), key=len, default=self._text)}

    def find(self, passage: Passage) -> list[Found]:
        if not self._text or not len(passage):
            return []
        text = fold(passage.text)
        spans = []
        start = text.find(self._text)
        while start >= 0:
            end = start + len(self._text)
            if not (_continues(text[end : end + 2]) or _continues(text[:start][::-1][:2])):
                spans.append((start, end))
            start = text.find(self._text, end)
        if not spans and len(self._words) > 2 and passage.folded == self._words:
            spans.append((0, len(text)))  # a title with other punctuation
        return [found for span in spans if (found := Found(passage, span)).end > found.start]


def _continues(beside: str) -> bool:
    return beside[:1].isalnum() or (beside[1:].isdigit() and beside[0] in _JOINERS)
