"""What an annotator could be asked: each frame at each trigger, and how unsure the reader is."""

from collections.abc import Iterator
from typing import NamedTuple

from core.documents.model import Document, Span
from core.kb import KnowledgeBase
from core.readers.prose.extractor import Extractor
from core.readers.prose.features import View
from core.readers.prose.frames import Frame
from core.readers.prose.linking import Mention, resolve
from core.readers.prose.model import Evoked, role_probabilities
from core.readers.prose.parts import Part
from core.readers.prose.passages import Passage, passages
from core.readers.prose.records import LEAST_LINK
from core.readers.prose.rules import Reading, can_fill, looks_fit


class Phrase(NamedTuple):
    """A candidate, with the probability of each role that it is of the right form for."""

    span: Span
    item: str | None
    roles: dict[str, float]


class Unit(NamedTuple):
    """Spans count from the start of `text`. `uncertainty` is 1 where a role is a toss-up."""

    text: str
    language: str
    frame: Frame
    trigger: Span
    phrases: tuple[Phrase, ...]
    uncertainty: float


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
        if scores := [score for phrase in phrases for score in phrase.roles.values()]:
            uncertainty = 1 - 2 * min(abs(score - 0.5) for score in scores)
            yield Unit(
                passage.text, extractor.grammar.language, frame, trigger.span, phrases, uncertainty
            )


def _mention(passage: Passage, frame: Frame, part: Part) -> Mention:
    return Mention(passage, part, frozenset().union(*frame.roles.values()))


def _roles(
    passage: Passage, entry: Evoked, trigger: Part, extractor: Extractor
) -> dict[Part, dict[str, float]]:
    frame, sentence = entry.frame, passage.sentence
    readings: list[Reading] = [reading for reading in entry.readings if reading.trigger is trigger]
    view = View(sentence, [r for evoked in extractor.evoke(sentence) for r in evoked.readings])
    roles: dict[Part, dict[str, float]] = {part: {} for part in sentence.phrases}
    for role, kinds in frame.roles.items():
        linear = next(
            (m.linear for m in extractor.models if f"{frame.name} {role}" in m.linear.roles), None
        )
        learned = role_probabilities(view, entry, role, linear) if linear else {}
        for part in sentence.phrases:
            if can_fill(part, kinds):
                ruled = max(reading.score(role, part) for reading in readings) * looks_fit(
                    part, kinds
                )
                roles[part][role] = learned.get(part, ruled)
    return {part: own for part, own in roles.items() if own}
