"""Chooses what to ask of a corpus: the sentences that the prose reader is least sure of."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from operator import attrgetter, itemgetter

from core.crowd.jobs import MAX_ROLES, Question, Role, Topic, Unit
from core.documents.model import Document
from core.errors import InputError
from core.kb import KnowledgeBase
from core.readers.prose import units as prose
from core.readers.prose.extractor import Extractor
from core.readers.prose.frames import Frame
from core.readers.prose.parts import LITERALS

MAX_PHRASES = 8
MAX_CHARACTERS = 400
_HINTS = 5
_LIKELY = 0.5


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
        self._fillers: dict[tuple[str, str], set[str]] = defaultdict(set)

    def least_sure(
        self, documents: Iterable[Document], count: int, known: Collection[str] = ()
    ) -> list[Unit]:
        """All the units of `count` sentences, the most doubtful first, other than the `known`."""
        sentences = self._sentences(documents, set(map(hash, known)))
        chosen = heapq.nlargest(count, sentences, key=itemgetter(0))
        return [unit for _, units in chosen for unit in units]

    def topic(self, name: str) -> Topic:
        """A frame, with hints from the documents that were read."""
        frame = self.extractor.frames[name]
        roles = {
            role: Role(self._gloss(frame, role), self._hints(frame, role)) for role in asked(frame)
        }
        if len(roles) > MAX_ROLES:
            raise InputError(f"the frame {name!r} uses more than {MAX_ROLES} roles; split it")
        needs = tuple((*frame.core, t.subject, t.value) for t in frame.statements)
        return Topic(frame.about, roles, needs or (frame.core or tuple(roles),))

    def _sentences(
        self, documents: Iterable[Document], seen: set[int]
    ) -> Iterator[tuple[float, list[Unit]]]:
        for document in documents:
            found = prose.units(document, self._kb, self.extractor)
            for text, together in groupby(found, attrgetter("text")):
                if hash(text) not in seen and (sentence := self._sentence(list(together))):
                    seen.add(hash(text))
                    yield sentence

    def _sentence(self, found: list[prose.Unit]) -> tuple[float, list[Unit]] | None:
        """The units of the chosen frames, and of their rivals at the same triggers."""
        for own in found:
            self._note_fillers(own)
        wanted = [own for own in found if own.frame.name in self._frames]
        triggers = {own.trigger for own in wanted}
        rivals = [own for own in found if own.trigger in triggers]
        units = list(dict.fromkeys(filter(None, map(as_unit, rivals))))
        if not any(unit.frame in self._frames for unit in units) or not all(map(is_short, units)):
            return None
        return max(map(_doubt, wanted)), units

    def _note_fillers(self, found: prose.Unit) -> None:
        for phrase in found.phrases:
            for role, probability in phrase.roles.items():
                if phrase.item and probability >= _LIKELY:
                    self._fillers[found.frame.name, role].add(phrase.item)

    def _hints(self, frame: Frame, role: str) -> tuple[str, ...]:
        """The commonest classes of a role's fillers; failing those, the kinds that it takes."""
        fillers = self._kb.entities(sorted(self._fillers[frame.name, role])) if self._kb else {}
        counts = Counter(key for filler in fillers.values() for key in set(filler.targets("P31")))
        # A class that was seen once says more about that sentence than about the role.
        common = sorted((key for key in counts if counts[key] > 1), key=lambda k: (-counts[k], k))
        labels = self._labels(common)
        if hints := [labels[key] for key in common if key in labels]:
            return tuple(dict.fromkeys(hints))[:_HINTS]
        kinds = sorted(frame.roles[role] - LITERALS)
        labels = self._labels([kind for kind in kinds if kind.startswith("Q")])
        return tuple(labels.get(kind, kind) for kind in kinds)[:_HINTS]

    def _gloss(self, frame: Frame, role: str) -> str:
        properties = [t.property for t in frame.statements if t.value == role] or [
            key for t in frame.statements for key, slot in t.qualifiers if slot.role == role
        ]
        return " / ".join(dict.fromkeys(self._labels(properties).values()))

    def _labels(self, ids: list[str]) -> dict[str, str]:
        return self._kb.labels(ids, self.extractor.grammar.language) if self._kb else {}


def asked(frame: Frame) -> list[str]:
    """The roles that are worth a person's time: those that the frame's statements use."""
    used = set(frame.core).union(*(template.roles for template in frame.statements))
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


def is_short(unit: Unit) -> bool:
    return len(unit.questions) <= MAX_PHRASES and len(unit.text) <= MAX_CHARACTERS


def _doubt(found: prose.Unit) -> float:
    """1 where a role that is asked for is a toss-up."""
    roles = asked(found.frame)
    scores = [p.roles[role] for p in found.phrases for role in roles if role in p.roles]
    return 1 - 2 * min((abs(score - 0.5) for score in scores), default=0.5)
