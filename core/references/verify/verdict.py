"""From the readings of a page to one verdict."""

from typing import Literal

from msgspec import Struct

from core.documents.model import Span
from core.documents.web import WebPage
from core.kb import KnowledgeBase
from core.references.verify.claim import make_claim
from core.references.verify.lines import lines_of
from core.references.verify.model import shipped_model
from core.references.verify.narrower import narrower_values
from core.references.verify.qualifiers import find_qualifier
from core.references.verify.quotes import is_labelled, quote
from core.references.verify.readings import Reading, find_readings
from core.references.verify.subject import Subject
from core.references.verify.topic import Likeness
from core.references.verify.traits import TRAITS
from core.wikibase import Entity, Statement, value_key

THRESHOLD = 0.7
_SURE = 0.85
_SURE_TIES = ("topic", "name", "section")
_UNLIKELY = 0.2


class Verdict(Struct, frozen=True):
    """What a page says about a statement."""

    verdict: Literal["supported", "refuted", "unknown"] = "unknown"
    confidence: float = 0.0  # that the page supports the statement, whatever the verdict
    quote: str = ""  # verbatim; empty for "unknown"
    marks: tuple[Span, ...] = ()  # the value and qualifiers within `quote`
    label: str = ""  # the field, column or embedded key that the value stands under


def verify(
    page: WebPage,
    item: Entity,
    statement: Statement,
    kb: KnowledgeBase,
    *,
    is_items_page: bool = False,
    threshold: float = THRESHOLD,
) -> Verdict:
    """Whether a page supports a statement about an item, with the passage that shows it.

    Set `is_items_page` where an identifier has shown that the page is about the item.
    """
    readings = read_statement(page, item, statement, kb, is_items_page)
    if not readings:
        return Verdict()
    probabilities = shipped_model().probabilities([reading.features for reading in readings])
    scored = list(zip(probabilities, readings, strict=True))
    agreeing = [pair for pair in scored if pair[1].found.agrees]
    confidence = max((probability for probability, _ in agreeing), default=0.0)
    against = [pair for pair in scored if pair[1].found.differs]
    doubt, rival = max(against, key=lambda pair: pair[0], default=(0.0, None))
    if rival and doubt >= _SURE and confidence < _UNLIKELY and rival.may_refute:
        return _shown("refuted", min(confidence, 1 - doubt), rival, page)
    if doubt > confidence:  # the page gives another value more clearly
        confidence *= 1 - doubt
    if not agreeing or confidence < threshold:
        return Verdict(confidence=round(confidence, 3))
    good = [pair for pair in agreeing if pair[0] >= threshold]
    # An editor can check what the page shows more easily than what it embeds.
    _, best = max(good, key=lambda pair: (pair[1].found.passage.line.thing is None, pair[0]))
    return _shown("supported", confidence, best, page)


def read_statement(
    page: WebPage,
    item: Entity,
    statement: Statement,
    kb: KnowledgeBase,
    is_items_page: bool = False,
) -> list[Reading]:
    """The readings for a statement with all its qualifiers, and those against its value."""
    lines = lines_of(page)
    narrower = narrower_values(item, statement, kb)
    claim = make_claim(statement.property, statement.value, lines, kb, narrower)
    subject = Subject(item, page, lines, statement.property, is_items_page)
    if claim is None or subject.is_namesake:
        return []
    snaks = [snak for snak in statement.qualifiers if snak.property not in TRAITS.editorial]
    exact = [snak for snak in snaks if (snak.property, value_key(snak.value)) != TRAITS.circa]
    qualifiers = [make_claim(snak.property, snak.value, lines, kb) for snak in exact]
    readings = []
    for reading in find_readings(claim, subject, lines):
        if exact != snaks and not reading.features.pop("circa", None):
            continue
        found = (find_qualifier(q, reading.found, reading.others, lines) for q in qualifiers if q)
        reading.qualifiers = list(filter(None, found))
        is_subjects = subject.topic == Likeness.SAME and reading.tie.name in _SURE_TIES
        reading.may_refute = is_subjects and not snaks
        if len(reading.qualifiers) == len(qualifiers):
            readings.append(reading)
    return readings


def _shown(
    verdict: Literal["supported", "refuted"], confidence: float, reading: Reading, page: WebPage
) -> Verdict:
    label = reading.found.passage.line.label.rstrip(": ") if is_labelled(reading) else ""
    return Verdict(verdict, round(confidence, 3), *quote(reading, lines_of(page)), label)
