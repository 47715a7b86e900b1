"""A wiki's categories and their members, as numbers, so that a whole Wikipedia fits in memory."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Ids = NDArray[np.int32]
Mask = NDArray[np.bool_]
Matrix: TypeAlias = sparse.csr_array

ARTICLES, CATEGORIES = 0, 14  # namespaces


class Links:
    """Pairs of numbers: a page or category, and a category that it is in."""

    def __init__(self) -> None:
        self._children, self._parents = array("i"), array("i")

    def add(self, child: int, parent: int) -> None:
        self._children.append(child)
        self._parents.append(parent)

    def matrix(self, rows: int, columns: int) -> Matrix:
        """True where a child is in a parent, however often that was said."""
        children, parents = (np.frombuffer(a, np.int32) for a in (self._children, self._parents))
        return link_matrix(children, parents, rows, columns)


def link_matrix(children: Ids, parents: Ids, rows: int, columns: int) -> Matrix:
    return Matrix((np.ones(len(children), bool), (children, parents)), shape=(rows, columns))


class Graph:
    """Titles have no namespace. Looking one up in `categories` or `pages` gives it a number."""

    def __init__(self, language: str = "en") -> None:
        self.language = language
        self.categories: dict[str, int] = defaultdict(count().__next__)
        self.pages: dict[str, int] = defaultdict(count().__next__)
        self.subcategories = Links()
        self.members = Links()
        self.hidden: set[int] = set()
        self.language_links: dict[int, int] = {}  # empty where the input has none
        self.english: dict[int, str] = {}  # the names of the linked English categories

    def add_category(self, title: str, parents: Iterable[str]) -> int:
        """Put a category in others, and give its number."""
        return self._add(self.subcategories, self.categories[title], parents)

    def add_page(self, title: str, categories: Iterable[str]) -> int:
        """Put an article in categories, and give its number."""
        return self._add(self.members, self.pages[title], categories)

    def link_language(self, category: int, language: str, title: str) -> None:
        """Count an interlanguage link. `title` has its namespace."""
        self.language_links[category] = self.language_links.get(category, 0) + 1
        if language == "en":
            self.name_in_english(category, title)

    def name_in_english(self, category: int, title: str) -> None:
        """Note the English category that it is linked to. `title` has its namespace."""
        self.english[category] = title.partition(":")[2].replace("_", " ")

    def parent_matrix(self) -> Matrix:
        """Categories by the categories that they are in."""
        return self.subcategories.matrix(len(self.categories), len(self.categories))

    def member_matrix(self) -> Matrix:
        """Pages by the categories that they are in."""
        return self.members.matrix(len(self.pages), len(self.categories))

    def _add(self, links: Links, child: int, parents: Iterable[str]) -> int:
        for parent in parents:
            links.add(child, self.categories[parent])
        return child
