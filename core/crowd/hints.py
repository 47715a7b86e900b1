"""What tells annotators a role's meaning: its property, and the usual classes of its fillers."""

from collections import Counter, defaultdict

from core.crowd.jobs import Role
from core.kb import KnowledgeBase
from core.lexicon.kinds import family, kind_of
from core.readers.prose.frames import Frame
from core.readers.prose.parts import LITERALS
from core.readers.prose.units import Unit

_MOST = 4
_LIKELY = 0.5
_LEAST_SHARE = 0.1  # of a role's fillers


class Hints:
    """Gathers the items that fill roles in a corpus."""

    def __init__(self, kb: KnowledgeBase | None, language: str) -> None:
        self._kb, self._language = kb, language
        self._fillers: dict[tuple[str, str], set[str]] = defaultdict(set)

    def note(self, unit: Unit) -> None:
        for phrase in unit.phrases:
            for role, probability in phrase.roles.items():
                if phrase.item and probability >= _LIKELY:
                    self._fillers[unit.frame.name, role].add(phrase.item)

    def role(self, frame: Frame, role: str) -> Role:
        """Where no class is common, the hints are the kinds that the frame says it takes."""
        properties = [t.property for t in frame.statements if t.value == role] or [
            key for t in frame.statements for key, slot in t.qualifiers if slot.role == role
        ]
        kinds = sorted(kind for kind in frame.roles[role] - LITERALS if not kind.startswith("-"))
        hints = self._labels(self._common_classes(frame, role)) or [
            *(kind for kind in kinds if not kind.startswith("Q")),
            *self._labels([kind for kind in kinds if kind.startswith("Q")]),
        ]
        return Role(" / ".join(self._labels(properties)), tuple(hints[:_MOST]))

    def _common_classes(self, frame: Frame, role: str) -> list[str]:
        """A filler of a kind that the role does not take is the reader's mistake."""
        if not self._kb:
            return []
        kinds = frame.roles[role]
        classes = [kind for kind in kinds if kind.startswith("Q")]
        fillers = [
            entity
            for entity in self._kb.entities(sorted(self._fillers[frame.name, role])).values()
            if kinds & {kind_of(entity), family(kind_of(entity))}
            or (classes and self._kb.is_a(entity.id, classes))
        ]
        counts = Counter(key for filler in fillers for key in sorted(set(filler.targets("P31"))))
        least = max(2, _LEAST_SHARE * len(fillers))
        return [key for key, count in counts.most_common() if count >= least]

    def _labels(self, ids: list[str]) -> list[str]:
        labels = self._kb.labels(ids, self._language) if self._kb else {}
        return list(dict.fromkeys(labels[key] for key in ids if key in labels))
