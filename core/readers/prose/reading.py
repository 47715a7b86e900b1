"""A document's facts, with their phrases resolved."""

from typing import NamedTuple

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.readers.prose.extractor import Extractor
from core.readers.prose.facts import Fact
from core.readers.prose.linking import Mention, Resolved, resolve
from core.readers.prose.passages import Passage, passages


class Stated(NamedTuple):
    """A fact in its sentence."""

    passage: Passage
    fact: Fact
    subject: Resolved
    value: Resolved
    qualifiers: tuple[tuple[str, Mention, Resolved], ...]

    @property
    def confidence(self) -> float:
        """That the sentence states the fact, whichever items its phrases stand for."""
        return self.fact.confidence((self.subject.fit, self.value.fit))


def read_facts(
    document: Document,
    kb: KnowledgeBase | None,
    extractor: Extractor,
    least: float,
    hints: bool = True,
) -> list[Stated]:
    """The facts that may reach a confidence. Only their phrases are looked up."""
    found = [
        (passage, fact, _mentions(passage, fact))
        for passage in passages(document, extractor)
        if extractor.may_state(passage.text, hints) and not passage.is_struck
        for fact in extractor.facts(passage.sentence, hints)
        if fact.confidence((1, 1)) >= least
    ]
    wanted = (mention for _, _, mentions in found for mention in mentions)
    resolved = resolve(document, kb, extractor.grammar, wanted)
    return [
        Stated(
            passage,
            fact,
            resolved[subject],
            resolved[value],
            tuple((q[0], m, resolved[m]) for q, m in zip(fact.qualifiers, rest, strict=True)),
        )
        for passage, fact, (subject, value, *rest) in found
    ]


def _mentions(passage: Passage, fact: Fact) -> list[Mention]:
    qualifying = [(part, fact.frame.roles[role]) for _, role, part in fact.qualifiers]
    return [Mention(passage, part, kinds) for part, kinds in (*fact.sides, *qualifying)]
