"""Stage 4: each page's types, from the categories that agree on what sort of thing it is."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from core.documents.vocabulary import vocabulary
from core.taxonomy.backbone import BACKBONE, LIST, PERSON
from core.taxonomy.grammar import LANGUAGES, Grammar
from core.taxonomy.graph import Graph, Matrix, link_matrix
from core.taxonomy.heads import title_class
from core.taxonomy.hierarchy import Hierarchy
from core.taxonomy.nodes import NONE, ROLE, Nodes
from core.taxonomy.votes import category_classes, class_matrix

_PAGES_AT_ONCE = 100_000
_UNROOTED_WEIGHT = 0.3  # of a class that reaches no top class of the backbone


class Typer:
    """Counts, for each page, the categories that give each class."""

    def __init__(
        self, graph: Graph, nodes: Nodes, members: Matrix, hierarchy: Hierarchy, grammar: Grammar
    ) -> None:
        self._graph, self._grammar = graph, grammar
        paths = {name: hierarchy.path(name) for name in hierarchy.graph}
        # Where as many categories give each, the narrower class comes first.
        self._names = sorted(paths, key=lambda name: (-len(paths[name]), name))
        self._numbers = {name: number for number, name in enumerate(self._names)}
        tops = sorted({path[-1] for path in paths.values()}, key=self._top_rank)
        places = {top: place for place, top in enumerate(tops)}
        self._top = np.array([places[paths[name][-1]] for name in self._names], np.int32)
        self._weight = np.array([1 if top in grammar.known else _UNROOTED_WEIGHT for top in tops])
        self._classes = self._category_classes(nodes, hierarchy)
        self._members = members

    def __iter__(self) -> Iterator[tuple[str, list[str]]]:
        """Every article with its types, the best attested first. It may have none."""
        titles = iter(self._graph.pages)
        is_article = vocabulary(self._graph.language).is_article
        for start in range(0, len(self._graph.pages), _PAGES_AT_ONCE):
            batch = list(islice(titles, _PAGES_AT_ONCE))
            counts = self._members[start : start + len(batch)] @ self._classes
            for title, types in zip(batch, self._agreed(counts), strict=True):
                if is_article(title):
                    yield title, self._by_title(title, types)

    def _top_rank(self, top: str) -> tuple[int, str]:
        """Ties go to the earlier top class of the backbone."""
        key = self._grammar.known.get(top)
        return (list(BACKBONE).index(key) if key else len(BACKBONE), top)

    def _category_classes(self, nodes: Nodes, hierarchy: Hierarchy) -> Matrix:
        """Categories by their class. One for a role takes it from a parent that holds people."""
        own = category_classes(nodes, hierarchy.class_of, self._names)
        if (person := self._numbers.get(self._grammar.labels[PERSON])) is not None:
            above = own[nodes.parents]
            holds_people = (above != NONE) & (self._top[above] == self._top[person])
            own[nodes.children[holds_people & (nodes.phrase[nodes.children] == ROLE)]] = person
        return class_matrix(own, len(self._names))

    def _agreed(self, counts: Matrix) -> Iterator[list[str]]:
        """A band in "Columbia Records artists" is no artist: only the winning top class stays."""
        if not counts.nnz:
            yield from ([] for _ in range(counts.shape[0]))
            return
        cells = counts.tocoo()
        tops = self._top[cells.col]
        shape = (counts.shape[0], len(self._weight))
        scores = Matrix((cells.data * self._weight[tops], (cells.row, tops)), shape=shape)
        kept = tops == scores.argmax(axis=1)[cells.row]
        rows, classes, votes = cells.row[kept], cells.col[kept], cells.data[kept]
        names = (
            self._names[number] for number in classes[np.lexsort((classes, -votes, rows))].tolist()
        )
        for size in np.bincount(rows, minlength=counts.shape[0]).tolist():
            yield list(islice(names, size))

    def _by_title(self, title: str, types: list[str]) -> list[str]:
        """Lists and overviews are filed among the things that they are about."""
        grammar = self._grammar
        if self._graph.language not in LANGUAGES:
            return types
        if grammar.lists.match(title):
            named = grammar.labels[LIST]
        elif grammar.topics.match(title):
            return []
        elif types and not grammar.incidents.match(title):
            return types
        else:
            named = title_class(title, grammar) or ""
        return [named] if named in self._numbers else []


def memberships(graph: Graph, nodes: Nodes) -> Matrix:
    """Pages by categories. An article is also where the category that is named after it is."""
    pairs = [
        (graph.pages[title], number)
        for title, number in graph.categories.items()
        if title in graph.pages and nodes.phrase[number] == NONE
    ]
    pages, categories = np.array(pairs, np.int32).reshape(-1, 2).T
    own = link_matrix(pages, categories, len(graph.pages), len(graph.categories))
    members = graph.member_matrix() + own @ graph.parent_matrix()
    return members > nodes.subjects.matrix(*members.shape)
