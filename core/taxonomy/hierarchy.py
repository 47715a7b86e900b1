"""Stage 3: classes, and an acyclic hierarchy of only the links that mean "is a"."""

from collections import Counter

import networkx as nx
import numpy as np

from core.taxonomy.backbone import BACKBONE
from core.taxonomy.grammar import Grammar
from core.taxonomy.graph import Matrix
from core.taxonomy.nodes import NONE, ROLE, Nodes
from core.taxonomy.votes import Link, category_classes, class_matrix, tops_by_members, voted_links

_MIN_CATEGORIES = 2  # a phrase that only one category has is too often a misreading
_MIN_STRAY_SIZE, _MIN_STRAY_SHARE = 10, 0.01  # the lower counts, so small inputs lose nothing
_MIN_VOTES = 2
_VOTES_AGAINST_HEAD = 3


class Hierarchy:
    """Classes by name, each with one parent at most. An edge leads from a class to its parent."""

    def __init__(self, nodes: Nodes, members: Matrix, grammar: Grammar) -> None:
        self._grammar = grammar
        self.graph: nx.DiGraph[str] = nx.DiGraph()
        self.learned: dict[str, Link] = {}  # by child
        names = _class_names(nodes, grammar)
        # Each phrase's class: itself or, if it was pruned, the nearest that is left.
        self.class_of = [self._nearest(grammar.broader(phrase), names) for phrase in nodes.phrases]
        for name in sorted(names):
            self.graph.add_node(name)
            if parent := self._nearest(grammar.broader(name)[1:], names):
                self.graph.add_edge(name, parent)
        decided: set[str] = set()
        for link in voted_links(nodes, self.class_of):
            self._follow(link, is_strongest=link.child not in decided)
            decided.add(link.child)
        top_of = [name and self.path(name)[-1] for name in self.class_of]
        for stray, top in tops_by_members(nodes, members, top_of, set(grammar.known)):
            self.graph.add_edge(stray, top)

    def parents(self, name: str) -> list[str]:
        return list(self.graph.successors(name))

    def path(self, name: str) -> list[str]:
        """A class and its ancestors, nearest first."""
        path = [name]
        while parents := self.parents(path[-1]):
            path += parents
        return path

    def lower(self, child: str, parent: str) -> bool:
        """Give a class a parent that lies below its present one, unless that makes a cycle."""
        above = self.path(parent)
        present = self.parents(child)
        if child in above or not set(present) <= set(above[1:]):
            return False
        self._move(child, parent)
        return True

    def prune_strays(self, nodes: Nodes, members: Matrix) -> None:
        """Drop the small classes that found neither parent nor child: most are misreadings."""
        names = sorted(self.graph)
        categories = class_matrix(category_classes(nodes, self.class_of, names), len(names))
        sizes = (members.sum(axis=0) + 1) @ categories  # pages and categories
        least = min(_MIN_STRAY_SIZE, _MIN_STRAY_SHARE * sizes.sum())
        for name, size in zip(names, sizes, strict=True):
            if size < least and not self.graph.degree(name) and name not in self._grammar.known:
                self.graph.remove_node(name)
        self.class_of = [name if name in self.graph else None for name in self.class_of]

    @staticmethod
    def _nearest(candidates: list[str], names: set[str]) -> str | None:
        return next((name for name in candidates if name in names), None)

    def _move(self, child: str, parent: str) -> None:
        self.graph.remove_edges_from(list(self.graph.out_edges(child)))
        self.graph.add_edge(child, parent)

    def _follow(self, link: Link, *, is_strongest: bool) -> None:
        """The strongest come first, so the link that would close a cycle is its weakest."""
        known = self._grammar.known
        if link.child in known and BACKBONE[known[link.child]].item:
            return
        if link.votes >= _MIN_VOTES and self.lower(link.child, link.parent):
            self.learned[link.child] = link
        elif is_strongest and link.child not in known and self._has_another_sense(link):
            self._move(link.child, link.parent)
            self.learned[link.child] = link

    def _has_another_sense(self, link: Link) -> bool:
        """A "media player" is no sportsperson, whatever its head usually means."""
        is_ambiguous = link.child.rpartition(" ")[2] in self._grammar.ambiguous
        is_backed = is_ambiguous or link.votes >= _VOTES_AGAINST_HEAD
        top, voted_top = self.path(link.child)[-1], self.path(link.parent)[-1]
        return is_backed and top != voted_top and voted_top in self._grammar.known


def _class_names(nodes: Nodes, grammar: Grammar) -> set[str]:
    """The phrases and heads of prominent categories, and every backbone class that is met."""
    size = len(nodes.phrases)
    used = np.bincount(nodes.phrase[nodes.phrase != NONE], minlength=size).tolist()
    prominent = set(nodes.phrase[nodes.is_prominent].tolist())
    has_children = set(nodes.phrase[nodes.parents].tolist())
    counts: Counter[str] = Counter()
    names: set[str] = set()
    eligible: set[str] = set()
    for number, phrase in enumerate(nodes.phrases):
        if number == ROLE:
            continue
        broader = grammar.broader(phrase)
        names.update(name for name in broader if name in grammar.known)
        own = [name for name in broader if name not in grammar.known]
        whole_and_head = {*own[:1], *(name for name in own if " " not in name)}
        counts.update(dict.fromkeys(whole_and_head, used[number] + (number in has_children)))
        if number in prominent:
            eligible |= whole_and_head
    return names | {name for name in eligible if counts[name] >= _MIN_CATEGORIES}
