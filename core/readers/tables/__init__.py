"""Statements from tables: link the cells, describe each table, and apply that to its rows."""

from collections.abc import Iterator

from core.documents.model import Document, Table
from core.kb import KnowledgeBase
from core.readers import Guidance
from core.readers.tables.confirmed.column_types import with_types
from core.readers.tables.confirmed.inheritance import authority
from core.readers.tables.confirmed.likeness import likenesses
from core.readers.tables.confirmed.plan import Plan
from core.readers.tables.describe import describe
from core.readers.tables.description import Description
from core.readers.tables.linked import link_tables
from core.readers.tables.rows import apply_description
from core.readers.tables.rows.context import group_of
from core.readers.tables.shapes import is_relation
from core.suggestions.mappings import MAX_PACKED_BYTES, Described, Likeness, Original, pack
from core.suggestions.model import Candidate, Drop


def read(
    document: Document, kb: KnowledgeBase, guidance: Guidance
) -> Iterator[Candidate | Drop | Described]:
    """The statements that a document's tables make, and each table for an editor to check."""
    linked = zip(document.tables, link_tables(document, kb), strict=True)
    relations = [(raw, table) for raw, table in linked if table.rows and is_relation(table.table)]
    alike, threshold = likenesses([table for _, table in relations]), guidance.min_confidence
    for (raw, table), likeness in zip(relations, alike, strict=True):
        word = authority(likeness, guidance.mappings.get(likeness.family, ()))
        plan = Plan(table, describe(table, kb), word)
        typed = with_types(table, plan.types, kb)
        confirmed = Description(patterns=tuple(plan.confirmed().values()))
        yield from apply_description(typed, plan.guessed(), kb, threshold)
        yield from apply_description(typed, confirmed, kb, threshold, confirmed=True)
        yield from _described(plan, likeness, raw, kb, threshold)


def _described(
    plan: Plan, likeness: Likeness, raw: Table, kb: KnowledgeBase, threshold: float
) -> Iterator[Described]:
    packed = pack(Original(plan.table.page, raw, threshold))
    if len(packed) <= MAX_PACKED_BYTES:
        basis = plan.authority.basis if plan.authority else "guessed"
        yield Described(likeness, group_of(raw), basis, plan.outline(kb, threshold), packed)
