"""What an annotator could be asked: each frame at each trigger, and the reader's own answer."""

from collections.abc import Iterator
from typing import NamedTuple

from core.documents.model import Document, Span
from core.kb import KnowledgeBase
from core.readers.prose.extractor import Extractor
from core.readers.prose.features import View
from core.readers.prose.frames import Frame
from core.readers.prose.linking import Mention, resolve
from core.readers.prose.model import role_key
from core.readers.prose.pairs import Fillers
from core.readers.prose.parts import Part
from core.readers.prose.passages import Passage, passages
from core.readers.prose.records import LEAST_LINK
from core.readers.prose.rules import Evoked, can_fill, looks_fit


class Phrase(NamedTuple):
    """A candidate, with the probability of each role that it is of the right form for."""

    span: Span
    item: str | None
    roles: dict[str, float]


class Unit(NamedTuple):
    """Spans count from the start of `text`."""

    text: str
    language: str
    frame: Frame
    trigger: Span
    phrases: tuple[Phrase, ...]


def units(document: Document, kb: KnowledgeBase | None, extractor: Extractor) -> Iterator[Unit]:
    """A unit for each frame that a trigger may evoke, if the sentence has a phrase for it."""
    found = [
        (passage, entry.frame, trigger, _roles(passage, entry, trigger, extractor))
        for passage in passages(document, extractor)
        if extractor.may_state(passage.text, hints=False)
        for entry in extractor.evoke(passage.sentence)
        for trigger in dict.fromkeys(reading.trigger for reading in entry.readings)
    ]
    mentions = (
        _mention(passage, frame, part) for passage, frame, _, roles in found for part in roles
    )
    resolved = resolve(document, kb, extractor.grammar, mentions)
    for passage, frame, trigger, roles in found:
        links = {part: resolved[_mention(passage, frame, part)] for part in roles}
        phrases = tuple(
            Phrase(part.span, link.item if link.confidence >= LEAST_LINK else None, roles[part])
            for part, link in links.items()
        )
        if phrases:
            yield Unit(passage.text, extractor.grammar.language, frame, trigger.span, phrases)


def _mention(passage: Passage, frame: Frame, part: Part) -> Mention:
    return Mention(passage, part, frozenset().union(*frame.roles.values()))


def _roles(
    passage: Passage, entry: Evoked, trigger: Part, extractor: Extractor
) -> dict[Part, dict[str, float]]:
    frame, sentence = entry.frame, passage.sentence
    readings = [reading for reading in entry.readings if reading.trigger is trigger]
    view = View(sentence, extractor.evoke(sentence))
    roles: dict[Part, dict[str, float]] = {part: {} for part in sentence.phrases}
    for role, kinds in frame.roles.items():
        trained = [m.linear for m in extractor.models if role_key(frame, role) in m.linear.roles]
        learned = Fillers(view, entry, role, trained[0]).own if trained else {}
        for part in sentence.phrases:
            if can_fill(part, kinds):
                ruled = max(reading.score(role, part) for reading in readings)
                roles[part][role] = learned.get(part, ruled * looks_fit(part, kinds))
    return {part: own for part, own in roles.items() if own}
