"""The items that are most worth going on to from one item."""

from collections.abc import Iterable
from typing import NamedTuple

from core.kb import KnowledgeBase
from core.related.explanations import named_in, state
from core.related.facts import public_facts
from core.related.graph import Connection, Graph
from core.wikibase import Entity


class RelatedItem(NamedTuple):
    """`reason` states the facts of the connection."""

    item: Entity
    reason: str
    connection: Connection


def related_items(
    kb: KnowledgeBase, source: Entity, candidates: Iterable[Entity], language: str, top: int
) -> list[RelatedItem]:
    """Those that statements connect with `source`, the rarest connection first."""
    others = {each.id: each for each in candidates if each.id != source.id}
    graph = Graph(public_facts(kb, [source, *others.values()]))
    found = filter(None, (graph.connection(source.id, other) for other in others))
    best = sorted(found, key=lambda connection: -connection.strength)[:top]
    labels = kb.labels((key for connection in best for key in named_in(connection)), language)
    return [
        RelatedItem(others[connection.target], reason, connection)
        for connection in best
        if (reason := state(connection, labels, language))
    ]
