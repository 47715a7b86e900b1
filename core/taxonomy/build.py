"""The four stages, from a category graph to classes and page types."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.documents.titles import site_of
from core.errors import InputError
from core.kb import KnowledgeBase
from core.taxonomy import DEFAULT_MIN_LANGUAGES
from core.taxonomy.alignment import align, deepen
from core.taxonomy.grammar import LANGUAGES, Grammar, grammar
from core.taxonomy.graph import Graph
from core.taxonomy.hierarchy import Hierarchy
from core.taxonomy.nodes import Nodes, find_nodes
from core.taxonomy.page_types import Typer, memberships
from core.taxonomy.sitelinks import add_english_names


@dataclass(frozen=True)
class Taxonomy:
    """What the stages found. Page types are worked out as `pages` is read."""

    language: str  # of the wiki; classes are named in the grammar's
    grammar: Grammar
    nodes: Nodes
    hierarchy: Hierarchy
    items: dict[str, str]  # by class
    pages: Iterable[tuple[str, list[str]]]

    def nearest_items(self, types: list[str]) -> list[str]:
        """Each type's item or, where it has none, that of its nearest ancestor."""
        return list(dict.fromkeys(filter(None, map(self._nearest.get, types))))

    @cached_property
    def _nearest(self) -> dict[str, str | None]:
        paths = map(self.hierarchy.path, self.hierarchy.graph)
        return {path[0]: next(filter(None, map(self.items.get, path)), None) for path in paths}


def build_taxonomy(
    graph: Graph, kb: KnowledgeBase | None = None, min_languages: int = DEFAULT_MIN_LANGUAGES
) -> Taxonomy:
    """An index gives more classes their items, and English names to other languages' categories.

    No page's own item is ever looked at.
    """
    if graph.language not in LANGUAGES:
        _name_in_english(graph, kb)
    rules = grammar(graph.language)
    nodes = find_nodes(graph, rules, min_languages)
    members = memberships(graph, nodes)
    hierarchy = Hierarchy(nodes, members, rules)
    items = align(list(hierarchy.graph), rules, kb)
    if kb:
        deepen(hierarchy, items, rules, kb)
    hierarchy.prune_strays(nodes, members)
    items = {name: item for name, item in items.items() if name in hierarchy.graph}
    pages = Typer(graph, nodes, members, hierarchy, rules)
    return Taxonomy(graph.language, rules, nodes, hierarchy, items, pages)


def _name_in_english(graph: Graph, kb: KnowledgeBase | None) -> None:
    if kb and kb.holds_site(site_of(graph.language)):
        add_english_names(graph, kb)
    if not graph.english:
        raise InputError(
            f"categories in {graph.language!r} are read through their English names, and none was "
            "found; add the wiki's langlinks.sql.gz, or name an index that holds it with --kb"
        )
