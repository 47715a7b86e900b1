"""Statements from schema.org data and fact boxes, about the subject of a page off Wikipedia."""

from collections.abc import Iterator

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.linking.outside import OutsideDocument
from core.linking.profile import Field, kind_of_item
from core.readers import Guidance
from core.readers.markup.linker import Linker
from core.readers.markup.mapping import rules_for
from core.readers.markup.values import Reading, read_values
from core.references.verify import verify
from core.suggestions.model import Candidate, Drop, Evidence, Reason, Refusal
from core.wikibase import Entity, Statement
from core.wikibase.compare import Relation, relate

_NAME = "markup"
_GROUPS = {"embedded": "structured data", "box": "fact box", "headline": "headline"}
# Set by judgment, and held against a labelled sample by bench/markup.py.
_CONFIDENCE = {"embedded": 0.97, "box": 0.95, "headline": 0.93}
_SUBJECT_BY_NAME = 0.99
_NOT_TIED = Refusal(Reason.UNSURE, "the field may be about something else on the page")
_PLACES = {"place", "structure"}
_MAX_FIELDS = 200


def read(document: Document, kb: KnowledgeBase, _: Guidance) -> Iterator[Candidate | Drop]:
    """What a page's markup says of its subject. An unresolved page gives nothing."""
    if not isinstance(document, OutsideDocument) or not document.page.item:
        return
    if not (subject := kb.entity(document.page.item)):
        return
    yield from _identifier(document, subject)
    kind = kind_of_item(kb, subject) if subject.targets("P31") else document.profile.kind
    linker = Linker(kb, subject, document.web.language)
    # An organisation that shares a bridge's name is not that bridge.
    is_same_kind = {kind, document.profile.kind} in ({kind}, _PLACES)
    fields = dict.fromkeys(
        field for field in document.profile.fields if is_same_kind or field.origin != "embedded"
    )
    ruled = [(field, rule) for field in fields for rule in rules_for(field, kind or "")]
    found = [
        _candidate(document, linker, field, rule.property, reading)
        for field, rule in ruled[:_MAX_FIELDS]
        for reading in read_values(field, rule, linker)
    ]
    statements = [each.statement for each in found if isinstance(each, Candidate)]
    yield from (each for each in found if not _is_outdone(each.statement, statements))


def _is_outdone(statement: Statement | None, others: list[Statement]) -> bool:
    """A headline's year adds nothing to the full date below it."""
    return statement is not None and any(
        other.property == statement.property
        and relate(other.value, statement.value) is Relation.FINER
        for other in others
    )


def _candidate(
    document: OutsideDocument, linker: Linker, field: Field, property_id: str, reading: Reading
) -> Candidate | Drop:
    kb, subject = linker.kb, linker.subject
    evidence = _evidence(document, field, reading.text)
    if reading.value is None:
        return Drop(Reason.UNRESOLVED, reading.text, evidence, subject.id)
    statement = Statement(property_id, reading.value, kb.datatype(property_id), reading.qualifiers)
    certain = document.subject.is_certain
    confidence = _CONFIDENCE[field.origin] * (1 if certain else _SUBJECT_BY_NAME)
    features = {field.origin: 1.0, "subject_certain": float(certain)}
    candidate = Candidate(subject.id, statement, evidence, round(confidence, 3), features)
    # A page has boxes on relatives and related entries too, which the verifier tells apart.
    if field.origin == "box":
        verdict = verify(document.web, subject, statement, kb, is_items_page=True)
        if verdict.verdict != "supported":
            return candidate.dropped(_NOT_TIED)
    return candidate


def _identifier(document: OutsideDocument, subject: Entity) -> Iterator[Candidate]:
    """Once the item has it, nobody needs to match this page by name again."""
    snak, page = document.identifier, document.page
    if snak and not subject.values(snak.property):
        passage = f"{document.web.title}: {document.subject.basis}"
        evidence = Evidence(_NAME, page.title, page.url, "identifier", passage=passage)
        statement = Statement(snak.property, snak.value, snak.datatype)
        yield Candidate(subject.id, statement, evidence, _SUBJECT_BY_NAME)


def _evidence(document: OutsideDocument, field: Field, value: str) -> Evidence:
    passage = field.line or f"{field.label}: {field.text}"
    start = passage.find(value, 0 if field.line else len(field.label))
    return Evidence(
        _NAME,
        document.page.title,
        document.page.url,
        _GROUPS[field.origin],
        headings=document.profile.names[:1],
        passage=passage,
        marks=((start, start + len(value)),) if start >= 0 else (),
    )
