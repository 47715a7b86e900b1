"""Distant supervision: sentences labelled by what the knowledge base already holds."""

from collections.abc import Iterator
from itertools import product

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.readers.prose.extractor import Extractor
from core.readers.prose.frames import Frame
from core.readers.prose.labelled import Labelled
from core.readers.prose.linking import Mention, Resolved, resolve
from core.readers.prose.passages import Passage, passages
from core.readers.prose.patterns import Template
from core.readers.prose.records import LEAST_LINK
from core.readers.prose.rules import can_fill
from core.wikibase import Entity, Time, Value


def holds(entity: Entity, property_id: str, value: Value) -> bool:
    """Whether an item has a value; of a date, the year is enough."""
    known = entity.values(property_id)
    if isinstance(value, Time):
        return any(isinstance(time, Time) and time.year == value.year for time in known)
    return value in known


def label_distantly(
    document: Document, kb: KnowledgeBase, extractor: Extractor
) -> Iterator[Labelled]:
    """Label the statements that no model covers yet, in the sentences that have their trigger.

    A pair of phrases makes the statement if the knowledge base has it. A sentence makes none if
    its subject has the property, but with none of the values that the sentence names.
    """
    asked = [
        (passage, entry.frame, template)
        for passage in passages(document, extractor)
        if extractor.may_state(passage.text, hints=False)
        for entry in extractor.evoke(passage.sentence)
        for template in entry.frame.statements
        if entry.readings and not extractor.model_for(entry.frame, template)
    ]
    mentions = (
        m
        for p, frame, t in asked
        for role in (t.subject, t.value)
        for m in _fillers(p, frame, role)
    )
    resolved = resolve(document, kb, extractor.grammar, mentions)
    sure = {m: r for m, r in resolved.items() if r.confidence >= LEAST_LINK and not r.problem}
    for passage, frame, template in asked:
        for roles in _labels(passage, frame, template, sure, kb):
            spans = {role: [m.part.span for m in found] for role, found in roles.items()}
            yield Labelled(passage.text, frame.name, spans, extractor.grammar.language)


def _fillers(passage: Passage, frame: Frame, role: str) -> list[Mention]:
    kinds = frame.roles[role]
    return [
        Mention(passage, part, kinds) for part in passage.sentence.phrases if can_fill(part, kinds)
    ]


def _labels(
    passage: Passage,
    frame: Frame,
    template: Template,
    sure: dict[Mention, Resolved],
    kb: KnowledgeBase,
) -> list[dict[str, list[Mention]]]:
    subjects = {
        m: kb.entity(sure[m].item or "")
        for m in _fillers(passage, frame, template.subject)
        if m in sure
    }
    values = {m: sure[m].value for m in _fillers(passage, frame, template.value) if m in sure}
    known = [
        (subject, value, holds(entity, template.property, stated))
        for (subject, entity), (value, stated) in product(subjects.items(), values.items())
        if entity
        and stated
        and entity.values(template.property)
        and subject.part.referent != value.part.referent
    ]
    made = [
        {template.subject: [subject], template.value: [value]}
        for subject, value, held in known
        if held
    ]
    return made or ([{template.value: []}] if known else [])
