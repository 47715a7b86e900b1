"""What a linked table means."""

from core.kb import KnowledgeBase
from core.readers.tables.description import Description
from core.readers.tables.learned.evidence import Evidence
from core.readers.tables.learned.model import shipped_model
from core.readers.tables.linked import LinkedTable
from core.readers.tables.shapes import is_relation


def describe(table: LinkedTable, kb: KnowledgeBase) -> Description:
    """The best description of a table; empty if it expresses no relation."""
    if not is_relation(table.table):
        return Description()
    return shipped_model().describe(Evidence(table, kb), kb)
