"""Chooses what to ask of a corpus: the sentences that the prose reader is least sure of."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from math import prod
from operator import attrgetter, itemgetter

from core.crowd.hints import Hints
from core.crowd.jobs import MAX_ROLES, Question, Topic, Unit
from core.documents.model import Document
from core.errors import InputError
from core.kb import KnowledgeBase
from core.readers.prose import units as prose
from core.readers.prose.extractor import Extractor
from core.readers.prose.frames import Frame

MAX_PHRASES = 8
MAX_CHARACTERS = 400
_ENOUGH_FOR_HINTS = 5000  # units; linking the phrases of more would only take time


class Asker:
    """Makes units for some frames (all, if none is named), and learns what fills their roles."""

    def __init__(
        self, extractor: Extractor, kb: KnowledgeBase | None, frames: Collection[str] = ()
    ) -> None:
        if unknown := set(frames) - extractor.frames.keys():
            known = ", ".join(extractor.frames) or "none in this language; see --frames"
            raise InputError(f"there is no frame {min(unknown)!r} (frames: {known})")
        self.extractor, self._kb = extractor, kb
        self._frames = set(frames or extractor.frames)
        self._hints = Hints(kb, extractor.grammar.language)

    def least_sure(
        self, documents: Iterable[Document], count: int, known: Collection[str] = ()
    ) -> list[Unit]:
        """The units of `count` sentences, the most doubtful first, other than the `known`."""
        sentences = self._sentences(documents, set(map(hash, known)))
        chosen = heapq.nlargest(count, sentences, key=itemgetter(0))
        return [unit for _, units in chosen for unit in units]

    def topic(self, name: str) -> Topic:
        """A frame, with hints from the documents that were read."""
        frame = self.extractor.frames[name]
        roles = {role: self._hints.role(frame, role) for role in asked(frame)}
        if len(roles) > MAX_ROLES:
            raise InputError(f"the frame {name!r} uses more than {MAX_ROLES} roles; split it")
        return Topic(frame.about, roles, _needs(frame))

    def _sentences(
        self, documents: Iterable[Document], seen: set[int]
    ) -> Iterator[tuple[float, list[Unit]]]:
        linked = 0
        for document in documents:
            kb = self._kb if linked < _ENOUGH_FOR_HINTS else None
            found = list(prose.units(document, kb, self.extractor))
            linked += sum(own.frame.name in self._frames for own in found)
            for own in found:
                self._hints.note(own)
            for text, together in groupby(found, attrgetter("text")):
                if hash(text) not in seen and (best := self._most_doubtful(list(together))):
                    seen.add(hash(text))
                    yield best

    def _most_doubtful(self, sentence: list[prose.Unit]) -> tuple[float, list[Unit]] | None:
        """A sentence is asked about at one trigger, once for each frame that it may evoke."""
        units = {own.frame.name: (own, unit) for own in plain(sentence) if (unit := as_unit(own))}
        choices = []
        for name, (own, _) in units.items():
            rivals = [unit for _, unit in units.values() if unit.trigger == own.trigger]
            if name in self._frames and all(map(_is_short, rivals)):
                choices.append((_doubt(own), rivals))
        return max(choices, key=itemgetter(0), default=None)


def plain(sentence: list[prose.Unit]) -> list[prose.Unit]:
    """The units of frames that occur once, so that it is clear which phrases go together.

    A bracket is no further occurrence beside a word, as in "Ann (born 1901)".
    """
    by_frame: dict[str, list[prose.Unit]] = defaultdict(list)
    for own in sentence:
        by_frame[own.frame.name].append(own)
    occurrences = (
        [own for own in group if own.text[own.trigger[0]].isalnum()] or group
        for group in by_frame.values()
    )
    return [group[0] for group in occurrences if len(group) == 1]


def asked(frame: Frame) -> list[str]:
    """The roles that are worth a person's time: those that the frame's statements use."""
    used = set(frame.core).union(*(template.roles() for template in frame.statements))
    return [role for role in frame.roles if role in used or not frame.statements]


def as_unit(found: prose.Unit) -> Unit | None:
    """None if no phrase could have a role that is asked for."""
    roles = asked(found.frame)
    questions = tuple(
        Question(phrase.span, own)
        for phrase in sorted(found.phrases, key=attrgetter("span"))
        if (own := tuple(role for role in roles if role in phrase.roles))
    )
    return Unit(found.text, found.frame.name, found.trigger, questions) if questions else None


def _is_short(unit: Unit) -> bool:
    return len(unit.questions) <= MAX_PHRASES and len(unit.text) <= MAX_CHARACTERS


def _needs(frame: Frame) -> tuple[tuple[str, ...], ...]:
    """The sets of roles that make the frame hold."""
    stating = (dict.fromkeys((*frame.core, t.subject, t.value)) for t in frame.statements)
    return tuple(dict.fromkeys(map(tuple, stating))) or (frame.core or tuple(frame.roles),)


def _doubt(found: prose.Unit) -> float:
    """1 where a statement is a toss-up. Doubt about one role is idle if its partner is missing."""

    def best(role: str) -> float:
        return max(phrase.roles.get(role, 0) for phrase in found.phrases)

    return 1 - 2 * min(abs(prod(map(best, roles)) - 0.5) for roles in _needs(found.frame))
