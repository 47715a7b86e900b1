"""What a linked table means."""

from core.kb import KnowledgeBase
from core.readers.tables.description import Description
from core.readers.tables.linked import LinkedTable
from core.readers.tables.plain import describe_plainly


def describe(table: LinkedTable, kb: KnowledgeBase) -> Description:
    """The best description of a table; empty if it expresses no relation."""
    return describe_plainly(table, kb)
