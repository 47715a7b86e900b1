"""Wikidata's property constraints, checked on statements that are not saved yet."""

from core.kb.constraints.checker import check, prefetch
from core.kb.constraints.model import Report, Status, Violation

__all__ = ["Report", "Status", "Violation", "check", "prefetch"]
