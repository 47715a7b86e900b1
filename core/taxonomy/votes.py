"""What the category graph says about which class is under which."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.taxonomy.graph import Ids, Matrix, link_matrix
from core.taxonomy.nodes import NONE, Nodes

_MIN_SHARE = 0.4
_MIN_PAGES = 3
_MIN_PAGE_SHARE = 0.9
_MAX_PRUNED_IN_A_ROW = 3


class Link(NamedTuple):
    """So many of a class's categories are in those of another."""

    child: str
    parent: str
    votes: int
    share: float


def category_classes(nodes: Nodes, class_of: Sequence[str | None], names: Sequence[str]) -> Ids:
    """For each category, the place of its phrase's class among the names, or NONE."""
    numbers = {name: number for number, name in enumerate(names)}
    # The last entry serves the categories whose phrase is NONE.
    by_phrase = np.array([*(numbers.get(name or "", NONE) for name in class_of), NONE], np.int32)
    return by_phrase[nodes.phrase]


def class_matrix(category_class: Ids, size: int) -> Matrix:
    """Categories by classes, to count with."""
    typed = np.flatnonzero(category_class != NONE).astype(np.int32)
    return link_matrix(typed, category_class[typed], len(category_class), size).astype(np.int32)


def voted_links(nodes: Nodes, class_of: list[str | None]) -> list[Link]:
    """Links between classes, strongest first.

    A category votes for its parent only if their names differ in nothing but the class, as
    "Rivers of Peru" and "Landforms of Peru" do. Other links mostly mean "part of" or "about".
    """
    names = sorted({name for name in class_of if name})
    category_class = category_classes(nodes, class_of, names)
    children, parents = _parallel_links(nodes, category_class)
    ballots = link_matrix(children, category_class[parents], len(category_class), len(names))
    votes = (class_matrix(category_class, len(names)).T @ ballots).tocoo()
    electorate = np.bincount(category_class[np.unique(children)], minlength=len(names))
    links = [
        Link(names[child], names[parent], int(count), float(count / electorate[child]))
        for child, parent, count in zip(votes.row, votes.col, votes.data, strict=True)
        if count >= _MIN_SHARE * electorate[child]
    ]
    return sorted(links, key=lambda link: (-link.votes * link.share, link.child, link.parent))


def _parallel_links(nodes: Nodes, category_class: Ids) -> tuple[Ids, Ids]:
    """Those between different classes. The child of a pruned category takes its parents."""
    alike = nodes.context[nodes.children] == nodes.context[nodes.parents]
    size, is_class = len(category_class), category_class != NONE
    children, parents = nodes.children[alike], nodes.parents[alike]
    pruned = ~is_class[children]
    onward = link_matrix(children[pruned], parents[pruned], size, size)
    reach = step = link_matrix(children[~pruned], parents[~pruned], size, size)
    for _ in range(_MAX_PRUNED_IN_A_ROW):
        step = step @ onward
        reach = reach + step
    children, parents = reach.nonzero()
    differ = is_class[parents] & (category_class[children] != category_class[parents])
    return children[differ], parents[differ]


def tops_by_members(
    nodes: Nodes, members: Matrix, top_of: Sequence[str | None], tops: set[str]
) -> Iterator[tuple[str, str]]:
    """Pairs of a stray top class and the one of `tops` that nearly all its pages are under too."""
    names = sorted({name for name in top_of if name})
    is_top = np.array([name in tops for name in names], bool)
    pages = (members @ class_matrix(category_classes(nodes, top_of, names), len(names))).sign()
    strays, known = np.flatnonzero(~is_top), np.flatnonzero(is_top)
    shared = (pages[:, strays].T @ pages[:, known]).toarray()
    for stray, counts in zip(strays, shared, strict=True):
        if counts.max(initial=0) >= max(_MIN_PAGES, _MIN_PAGE_SHARE * counts.sum()):
            yield names[stray], names[known[counts.argmax()]]
