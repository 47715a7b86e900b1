"""What Wikidata already holds: an index of a dump, or a cache of the live wiki."""

from core.kb.knowledge_base import KnowledgeBase, Target

__all__ = ["KnowledgeBase", "Target"]
