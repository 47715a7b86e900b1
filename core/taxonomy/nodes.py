"""Stages 1 and 2: the leaves, and the prominent categories."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np

from core.taxonomy.grammar import LANGUAGES, Grammar
from core.taxonomy.graph import Graph, Ids, Links, Mask
from core.taxonomy.heads import read_head, word_usage

NONE = -1
ROLE = 0  # the phrase of a set that names no class, such as "Members of the Lok Sabha"


@dataclass(frozen=True)
class Nodes:
    """Arrays with an entry for each category, and the links between those that are sets."""

    phrases: list[str]
    phrase: Ids  # NONE unless it has a plural head and is neither maintenance nor an instance
    context: Ids  # the same number where the rest of the name is the same
    is_content: Mask  # neither hidden nor for maintenance
    is_leaf: Mask
    is_prominent: Mask
    children: Ids
    parents: Ids
    subjects: Links  # a page, and a set that is named for it: Ramones, "Ramones albums"


def find_nodes(graph: Graph, grammar: Grammar, min_languages: int) -> Nodes:
    """Read every category's name, and weigh it by its place and its language links."""
    titles = readable_titles(graph)
    children, parents = graph.parent_matrix().nonzero()
    is_content = _content(graph, titles, grammar, children, parents)
    is_eponymous = np.zeros(len(titles), bool)
    marks = np.array([bool(grammar.eponymous_parents.match(title)) for title in titles], bool)
    is_eponymous[children[marks[parents]]] = True
    phrases, phrase, context, subjects = _heads(graph, titles, grammar, is_content, is_eponymous)
    is_set = phrase != NONE
    kept = is_set[children] & is_set[parents] & (children != parents)
    children, parents = children[kept], parents[kept]
    is_leaf = is_set & ~_marked(parents, len(titles))
    is_prominent = is_set & ~_clustered(is_leaf, children, parents) & _is_used(graph, min_languages)
    return Nodes(
        phrases, phrase, context, is_content, is_leaf, is_prominent, children, parents, subjects
    )


def readable_titles(graph: Graph) -> list[str]:
    """Each category's name or, in a language with no grammar, that of its English twin."""
    if graph.language in LANGUAGES:
        return list(graph.categories)
    return [graph.english.get(number, "") for number in range(len(graph.categories))]


def _marked(numbers: Ids, size: int) -> Mask:
    return np.bincount(numbers, minlength=size) > 0


def _content(
    graph: Graph, titles: list[str], grammar: Grammar, children: Ids, parents: Ids
) -> Mask:
    is_content = np.array([not grammar.maintenance.search(title) for title in titles], bool)
    hides = np.array([title in grammar.hidden_parents for title in titles], bool)
    is_content[children[hides[parents]]] = False
    is_content[list(graph.hidden)] = False
    return is_content


def _heads(
    graph: Graph, titles: list[str], grammar: Grammar, is_content: Mask, is_eponymous: Mask
) -> tuple[list[str], Ids, Ids, Links]:
    usage = word_usage(titles, grammar)
    phrases: dict[str, int] = defaultdict(count(ROLE + 1).__next__, {"": ROLE})
    contexts: dict[str, int] = defaultdict(count().__next__)
    phrase, context = np.full((2, len(titles)), NONE, np.int32)
    subjects = Links()
    for number, own_title in enumerate(graph.categories):
        if is_content[number] and (head := read_head(titles[number], grammar, usage)):
            # "Andaman islands" has an article of its own name, but so has "Indian people".
            is_named = is_eponymous[number] or own_title in graph.pages
            if not is_named or (grammar.lineage(head.phrase) and not is_eponymous[number]):
                phrase[number], context[number] = phrases[head.phrase], contexts[head.context]
            if (page := graph.pages.get(head.context.removeprefix("of "))) is not None:
                subjects.add(page, number)
    return list(phrases), phrase, context, subjects


def _clustered(is_leaf: Mask, children: Ids, parents: Ids) -> Mask:
    """The leaves that a parent stands for, because it has several and nothing but leaves."""
    size = len(is_leaf)
    has_several = np.bincount(parents, minlength=size) > 1
    stands_in = has_several & ~_marked(parents[~is_leaf[children]], size)
    return _marked(children[stands_in[parents]], size)


def _is_used(graph: Graph, min_languages: int) -> Mask:
    """Whether enough other wikis have the category. Without language links, all pass."""
    links = np.full(len(graph.categories), 0 if graph.language_links else min_languages)
    links[list(graph.language_links)] = list(graph.language_links.values())
    return links >= min_languages
