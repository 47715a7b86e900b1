"""What a pronoun, a short name or "the film" stands for, by the rest of the page."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from core.documents.model import Document, Link
from core.lexicon.kinds import family, kind_of
from core.readers.prose.clauses import VERBS
from core.readers.prose.grammar import Grammar
from core.readers.prose.parts import Part, Sentence
from core.readers.prose.passages import Passage
from core.readers.prose.structure import PERSONAL
from core.wikibase import Entity

_GENDERS = {"Q6581097": "male", "Q6581072": "female"}
_LOOK_BACK = 6  # sentences
_SAMPLE = 6  # paragraphs


class Referent(NamedTuple):
    """The page's subject, a link, or a name that is still to be looked up."""

    confidence: float = 0
    is_topic: bool = False
    link: Link | None = None
    name: str = ""
    place: str = ""  # what follows the name: "Leeds, *England*"
    is_within: bool = False  # it is itself such a place

    def times(self, factor: float) -> "Referent":
        return self._replace(confidence=self.confidence * factor)


class Discourse:
    """One page. `topic` is its subject's item, where that is known."""

    def __init__(self, document: Document, topic: Entity | None, grammar: Grammar) -> None:
        self._document = document
        self._topic = topic
        self._grammar = grammar
        self._title = document.page.title.partition(" (")[0]

    @cached_property
    def _opening(self) -> str:
        return " ".join(paragraph.content.text for paragraph in self._document.paragraphs[:_SAMPLE])

    @cached_property
    def _gender(self) -> str:
        """Of the subject: by its item, or else by the pronouns of the first paragraphs."""
        stated = (
            [_GENDERS.get(item, "") for item in self._topic.targets("P21")] if self._topic else []
        )
        pronouns = Counter(map(self._grammar.pronouns.get, self._opening.lower().split()))
        male, female = pronouns["male"], pronouns["female"]
        return (
            stated[0]
            if stated
            else "male"
            if male > 2 * female
            else "female"
            if female > 2 * male
            else ""
        )

    @cached_property
    def _kind(self) -> str:
        return kind_of(self._topic) if self._topic else ""

    @cached_property
    def _names(self) -> set[str]:
        """The subject's full names: its title, its item's, and what the lead sets in bold."""
        if not self._topic:
            return set()
        lead = next(
            (p.content for p in self._document.paragraphs[:_SAMPLE] if p.content.bold), None
        )
        bold = [lead.text[slice(*lead.bold[0])]] if lead and self._document.page.site else []
        own = [self._title, self._title.partition(",")[0]] if self._document.page.site else []
        names = {*own, *bold, *self._topic.names(self._grammar.language)}
        return {_plain(name) for name in names}

    @cached_property
    def _surnames(self) -> set[str]:
        if self._kind != "person" or not self._topic:
            return set()
        label = self._topic.label(self._grammar.language) or self._title
        words = [
            w
            for w in _plain(label.partition(",")[0]).split()
            if w.lower() not in self._grammar.lists["name_endings"]
        ]
        is_regnal = "of" in words or bool(words and words[-1].isupper())
        return {words[0]} if is_regnal else {" ".join(words[at:]) for at in range(1, len(words))}

    @cached_property
    def _links(self) -> dict[str, Link | None]:
        """The page's links by their text and their title; None where these lead two ways."""
        found: dict[str, Link | None] = {}
        for paragraph in self._document.paragraphs:
            for link in paragraph.content.links:
                if link.title:
                    for name in {paragraph.content.text[link.start : link.end], link.title}:
                        other = found.setdefault(_plain(name), link)
                        if other and other.title != link.title:
                            found[_plain(name)] = None
        return found

    def refer(self, passage: Passage, part: Part, steps: int = 0) -> Referent:
        """What a phrase stands for; the confidence is 0 where nothing tells."""
        found = self._refer(passage, part, steps)
        return found.times(0.6) if _is_ambiguous(passage.sentence, part) else found

    def _refer(self, passage: Passage, part: Part, steps: int) -> Referent:
        if part.link:
            return Referent(0.99, link=part.link)

        if part.index >= 0 and part.referent != part.index:
            antecedent = passage.sentence.parts[part.referent]
            return self._through(passage, part, antecedent, steps)
        if part.tag == "name":
            return self._name(passage, part, steps)
        if part.tag == "definite":
            return self._definite(passage, part)
        if part.kind in PERSONAL - {"speaker"}:
            found = self._person(passage, part.kind, steps)
            return found.times(0.7 if self._follows_another(passage, part) else 1)
        return self._thing(passage, steps) if part.kind == "thing" else Referent()

    def _follows_another(self, passage: Passage, pronoun: Part) -> bool:
        """Whether the sentence has named somebody other than the subject before a pronoun."""
        sentence = passage.sentence
        before = (p for p in sentence.phrases if p.index < pronoun.index and p.tag == "name")
        people = {_plain(sentence.written(p)) for p in before if p.sorts.get("person", 0) > 0.6}
        return bool(people - self._names - self._surnames)

    def _through(self, passage: Passage, part: Part, antecedent: Part, steps: int) -> Referent:
        found = self.refer(passage, antecedent, steps)
        if part.tag != "pronoun" or antecedent.tag == "pronoun":
            return found.times(0.97 if part.tag == "relative" else 1)
        if found.is_topic:
            return found if self._may_be_topic(part.kind) or part.kind == "thing" else Referent()
        # In a biography, "his" is the subject's more often than not, whoever else is named.
        return found.times(0.6 if self._may_be_topic(part.kind) else 0.9)

    def _may_be_topic(self, gender: str) -> bool:
        return self._kind == "person" and (gender == "person" or self._gender in (gender, ""))

    def _name(self, passage: Passage, part: Part, steps: int) -> Referent:
        sentence = passage.sentence
        name = _plain(sentence.written(part))
        is_relative = (
            sentence.word(part.index - 1 - (sentence.word(part.index - 1) == ","))
            in self._grammar.kin
        )
        if name in self._names or name in self._surnames:
            is_addressed = sentence.word(part.index - 1) in self._grammar.lists["titles"]
            is_shared = name not in self._names and (
                is_addressed or self._has_namesake(passage, name)
            )
            is_quoted = sentence.text[part.start - 1 : part.start] in ('"', "“")
            is_song = is_quoted and self._kind in ("film", "album", "show")  # of the same title
            is_clear = not (is_relative or is_shared or is_song)
            return Referent(0.99 if is_clear else 0.5, is_topic=True)
        if not self._topic and name in re.findall(r"\w+", self._title):
            return Referent()
        if link := self._links.get(name):
            return Referent(0.96 if " " in name else 0.7 if is_relative else 0.9, link=link)
        if " " not in name and steps < _LOOK_BACK and (bearer := _bearer(passage, part, name)):
            return self.refer(*bearer, steps + 1).times(0.95)
        if " " in name and any(own.startswith(name) for own in self._names):
            return Referent(0.7, is_topic=True)
        following = sentence.parts[part.index + 2 : part.index + 3]
        place = sentence.written(following[0]) if following and following[0].within else ""
        # The famous bearer of a name is seldom somebody's relative.
        return Referent(
            0.7 if is_relative else 1,
            name=sentence.written(part),
            place=place,
            is_within=sentence.word(part.index - 1) == ",",
        )

    def _has_namesake(self, passage: Passage, surname: str) -> bool:
        """Whether the sentence before is about somebody else with the subject's surname."""
        before = passage.previous
        part = before.subject.part if before and surname in before.text else None
        name = _plain(before.sentence.written(part)) if before and part else ""
        return name.endswith(f" {surname}") and name not in self._names

    def _person(self, passage: Passage, gender: str, steps: int) -> Referent:
        """A pronoun goes on with the last person who was a subject, or else with the page's."""
        factor = 1.0
        for earlier in _recent(passage)[1:]:
            factor *= 1 if earlier.number == passage.number else 0.99
            if _is_about_kin(earlier, self._grammar):
                if earlier.number == passage.number:
                    factor *= 0.5
                continue
            subject = earlier.subject.part
            if subject and subject.sorts.get("person", 0) > 0.3 and steps < _LOOK_BACK:
                if subject.tag == "pronoun" and subject.kind != gender:
                    continue
                found = self.refer(earlier, subject, steps + 1)
                if found.is_topic:
                    return (
                        Referent(min(found.confidence, 0.97) * factor, True)
                        if self._may_be_topic(gender)
                        else Referent()
                    )
                is_rival = self._may_be_topic(gender)
                if earlier.number == passage.number or not is_rival:
                    return found.times(factor * (0.5 if is_rival else 0.9))
            factor *= 1 if self._may_be_topic(gender) else 0.7
        return Referent(0.96 * factor, True) if self._may_be_topic(gender) else Referent()

    def _thing(self, passage: Passage, steps: int) -> Referent:
        before = passage.previous
        subject = before.subject.part if before and before.number == passage.number else None
        if not before or not subject or subject.sorts.get("person", 0) > 0.9 or steps >= _LOOK_BACK:
            return Referent()
        found = self.refer(before, subject, steps + 1)
        if found.is_topic and self._kind == "person":
            return Referent()
        return found.times(0.96 if found.is_topic and not passage.paragraph.headings else 0.88)

    def _definite(self, passage: Passage, part: Part) -> Referent:
        """ "The film" is the page's, unless the paragraph has named another title."""
        sentence = passage.sentence
        if part.kind != self._kind or sentence.word(part.index - 1) != "the" or part.modifier:
            return Referent()
        if sentence.tag(part.index + 1) in ("prep", "name"):
            return Referent()
        content = passage.paragraph.content
        titles = {
            _plain(content.text[a:b]) for a, b in content.italic if b < passage.start + part.start
        }
        is_lead = not passage.paragraph.headings
        return Referent(
            0.6
            if titles - self._names
            else 0.96
            if is_lead
            else 0.88
            if family(self._kind) == "work"
            else 0.7,
            is_topic=True,
        )


def _plain(name: str) -> str:
    return re.sub(r"^[Tt]he |[.\"“”]", "", name).strip()


def _recent(passage: Passage) -> list[Passage]:
    """A sentence, and those before it in its section, nearest first."""
    found = [passage]
    while found[-1].previous and len(found) <= _LOOK_BACK:
        found.append(found[-1].previous)
    return found


def _bearer(passage: Passage, part: Part, surname: str) -> tuple[Passage, Part] | None:
    """The one person with a surname who is named shortly before it."""
    bearers = {
        earlier.sentence.written(other): (earlier, other)
        for earlier in _recent(passage)
        if f" {surname}" in earlier.text
        for other in earlier.sentence.phrases
        if (earlier is not passage or other.index < part.index)
        and other.sorts.get("person", 0) > 0.5
        and earlier.sentence.written(other).endswith(f" {surname}")
    }
    return bearers.popitem()[1] if len(bearers) == 1 and part.cue not in ("in", "at") else None


def _is_ambiguous(sentence: Sentence, part: Part) -> bool:
    """Whether a pronoun may be a relative's, or may stand for either of two names."""
    if part.tag not in ("pronoun", "relative") or part.index < 0:
        return False
    antecedent = sentence.parts[part.referent]
    between = (p for p in sentence.phrases if antecedent.index < p.index < part.index)
    if any(
        p.tag == "name" and p.referent != part.referent and p.sorts["person"] > 0.2 for p in between
    ):
        return True
    if part.tag == "relative":
        is_restrictive = part.word != "who" and sentence.word(part.index - 1) != ","
        return bool(antecedent.cue) and (
            is_restrictive or sentence.tag(antecedent.opening - 1) == "name"
        )
    kin = (p.index for p in sentence.parts[: part.index] if p.word in sentence.grammar.kin)
    return part.kind in PERSONAL and any(sentence.tag(at + 1) in VERBS for at in kin)


def _is_about_kin(passage: Passage, grammar: Grammar) -> bool:
    """Whether a sentence opens as "His father…" does."""
    parts = passage.sentence.parts[:5]
    owner = next((part.index for part in parts if part.possessor), len(parts))
    return any(part.word in grammar.kin for part in parts[owner:])
