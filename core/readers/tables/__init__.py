"""Statements from tables: link the cells, describe each table, and apply that to its rows."""

from collections.abc import Iterator

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.readers import Guidance
from core.readers.tables.describe import describe
from core.readers.tables.linked import link_tables
from core.readers.tables.rows import apply_description
from core.suggestions.model import Candidate, Drop


def read(document: Document, kb: KnowledgeBase, guidance: Guidance) -> Iterator[Candidate | Drop]:
    """The statements that a document's tables make."""
    for table in link_tables(document, kb):
        yield from apply_description(table, describe(table, kb), kb, guidance.min_confidence)
