"""Statements from running text: find frames at their triggers, fill their roles, link these."""

from collections.abc import Iterator

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.readers import Guidance
from core.readers.prose.candidates import to_candidate
from core.readers.prose.extractor import load_extractor
from core.readers.prose.reading import read_facts
from core.suggestions.model import Candidate, Drop


def read(document: Document, kb: KnowledgeBase, guidance: Guidance) -> Iterator[Candidate | Drop]:
    """The statements that a document's sentences make."""
    extractor = load_extractor(document.page.language, guidance.frames, guidance.prose_model)
    if not extractor.frames:
        return
    for stated in read_facts(document, kb, extractor, guidance.min_confidence, hints=False):
        if found := to_candidate(stated, document.page, kb, extractor.thresholds):
            yield found
