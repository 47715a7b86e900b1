"""Walking up the class and property hierarchies, which have cycles."""

from collections.abc import Callable

import networkx as nx

from core.wikibase import Entity


def ancestors(
    ids: list[str], parent: str, entities: Callable[[list[str]], dict[str, Entity]]
) -> dict[str, dict[str, int]]:
    """Each id's ancestors by the property `parent`, nearest first, with one lookup a level."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    frontier = ids
    while frontier:
        graph.add_nodes_from(frontier)
        level = entities(frontier)
        edges = [(key, above) for key in level for above in level[key].targets(parent)]
        edges += [(key, entity.id) for key, entity in level.items() if entity.id != key]  # merged
        frontier = list(dict.fromkeys(above for _, above in edges if above not in graph))
        graph.add_edges_from(edges)
    return {key: dict(nx.single_source_shortest_path_length(graph, key)) for key in ids}
