"""The candidate graph, and the best tree in it.

Columns and constants are nodes, and so is each candidate statement: one edge comes to it from its
subject, one goes to its value and one to each qualifier. Edges are keyed by property.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

import networkx as nx

from core.readers.tables.description import Column, Node
from core.readers.tables.matches import Qualifier, Triple
from core.wikibase import value_key


class Edge(NamedTuple):
    """A possible relation: the atom `CorrectRel(source, target, property)`."""

    source: Node | Triple
    target: Node | Triple
    property: str


Graph: TypeAlias = "nx.MultiDiGraph[Node | Triple]"


def subject_edge(statement: Triple) -> Edge:
    return Edge(statement[0], statement, statement[1])


def value_edge(statement: Triple) -> Edge:
    return Edge(statement, statement[2], statement[1])


def qualifier_edge(statement: Triple, qualifier: Qualifier) -> Edge:
    return Edge(statement, qualifier[1], qualifier[0])


class CandidateGraph:
    """Every statement and qualifier that the table might express."""

    def __init__(self, candidates: Mapping[Triple, list[Qualifier]]) -> None:
        self.qualifiers = candidates
        self._graph: Graph = nx.MultiDiGraph()
        for statement, qualifiers in candidates.items():
            self._graph.add_edge(*subject_edge(statement))
            self._graph.add_edge(*value_edge(statement))
            for qualifier in qualifiers:
                self._graph.add_edge(*qualifier_edge(statement, qualifier))

    @property
    def statements(self) -> list[Triple]:
        return list(self.qualifiers)

    def rivals(self, statement: Triple) -> Iterator[Triple]:
        """The other statements from the same subject to the same value."""
        for other in self._graph.successors(statement[0]):
            if isinstance(other, tuple) and other != statement and other[2] == statement[2]:
                yield other

    def arriving(self, node: Node) -> Iterator[Triple]:
        """The statements whose value is a node."""
        for other in self._graph.predecessors(node):
            if isinstance(other, tuple) and other[2] == node:
                yield other


def node_order(node: Node) -> tuple[int, str]:
    """Columns from left to right, then constants by id."""
    return (node.index, "") if isinstance(node, Column) else (1 << 30, value_key(node.value))


def statement_order(statement: Triple) -> tuple[object, ...]:
    """The order that settles ties."""
    subject, property_id, value = statement
    return node_order(subject), node_order(value), int(property_id[1:])


def best_tree(
    graph: CandidateGraph, truth: Mapping[Edge, float], threshold: float
) -> dict[Triple, list[Qualifier]]:
    """The statements and qualifiers of a maximum spanning forest over the edges that hold.

    Kruskal's method, with a statement's edges joined as one, and its qualifiers after it.
    """
    joined: nx.utils.UnionFind[Node] = nx.utils.UnionFind()
    offers: list[tuple[float, Triple, Qualifier | None]] = []
    for statement in sorted(graph.statements, key=statement_order):
        strength = min(truth[subject_edge(statement)], truth[value_edge(statement)])
        offers.append((strength, statement, None))
        for candidate in sorted(graph.qualifiers[statement], key=_qualifier_order):
            own = truth[qualifier_edge(statement, candidate)]
            offers.append((min(strength, own), statement, candidate))
    tree: dict[Triple, list[Qualifier]] = {}
    for strength, statement, qualifier in sorted(offers, key=lambda offer: -offer[0]):
        subject, target = statement[0], qualifier[1] if qualifier else statement[2]
        if strength < threshold or joined[subject] == joined[target]:
            continue
        if qualifier is None:
            tree[statement] = []
        elif statement in tree and qualifier[0] not in dict(tree[statement]):
            tree[statement].append(qualifier)
        else:
            continue
        joined.union(subject, target)
    return {statement: tree[statement] for statement in sorted(tree, key=statement_order)}


def _qualifier_order(qualifier: Qualifier) -> tuple[object, ...]:
    return node_order(qualifier[1]), int(qualifier[0][1:])
