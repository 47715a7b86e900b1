"""Learns what categories imply, from their members that Wikidata knows and from their siblings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from core.documents.titles import site_of
from core.kb import KnowledgeBase
from core.readers.categories.implications import Implications, Meanings, Support
from core.readers.categories.inference import USUAL
from core.readers.categories.rules import RULES, top_class, usual_meanings
from core.readers.categories.sets import Category, Filler, Slot, as_set, fillers, value_name
from core.suggestions.conventions.properties import KINDS
from core.taxonomy.build import Taxonomy
from core.taxonomy.graph import Graph
from core.taxonomy.sitelinks import category_items
from core.wikibase import Entity

MAX_MEMBERS = 200  # of one category; more would add time and little certainty
_AT_ONCE = 500
_PRIOR_WEIGHT = 4  # in members
_WEIGHT_OF_DOUBT = 8  # where there is no prior: the known members may be an odd few
_PRIOR_OF_A_NAME = 0.4  # where a name gives a value, but no sibling says under which property
_MIN_KNOWN = 3
_MIN_SIBLINGS = 3
_MAX_WEIGHT_OF_A_SIBLING = 10  # so that one large category does not speak for all
_WORTH_KEEPING = 0.5


@dataclass
class _Siblings:
    """The categories of one pattern, counted for one property."""

    categories: int = 0
    agreeing: float = 0
    known: int = 0

    def add(self, agreeing: int, known: int) -> None:
        weight = min(known, _MAX_WEIGHT_OF_A_SIBLING)
        self.categories += 1
        self.agreeing += weight * agreeing / known
        self.known += weight


@dataclass(frozen=True, slots=True)
class _Count:
    """One category's members, for one value. `pattern` is set if the name gives that value."""

    category: str
    key: str
    value: str
    agreeing: int
    known: int
    pattern: str | None = None


def learn(
    graph: Graph, taxonomy: Taxonomy, kb: KnowledgeBase, advance: Callable[[int], object]
) -> Implications:
    """`advance` is told of the categories done."""
    siblings: dict[tuple[str, str], _Siblings] = defaultdict(_Siblings)
    counts = []
    for count in _counts(graph, taxonomy, kb, advance):
        if count.pattern:
            siblings[count.pattern, count.key].add(count.agreeing, count.known)
        if count.known >= _MIN_KNOWN:
            counts.append(count)
    language = taxonomy.grammar.language
    patterns = _patterns(siblings, language)
    return Implications(
        patterns, _categories(counts, patterns, language), _superclasses(taxonomy, kb)
    )


def _support(agreeing: float, known: int, prior: float, *, is_exclusive: bool) -> Support:
    """Where a property has many values, a member that lacks this one may be only incomplete.

    Where it has one, or only the members speak for the value, each that differs counts more.
    """
    weight = _PRIOR_WEIGHT if prior else _WEIGHT_OF_DOUBT
    confidence = (agreeing + weight * prior) / (known + weight)
    if is_exclusive:
        confidence *= (agreeing / known) ** 2
    return Support(round(confidence, 3), round(agreeing), known)


def _prior(pattern: str, key: str, language: str) -> float:
    return USUAL if key in usual_meanings(pattern, language) else _PRIOR_OF_A_NAME


def _patterns(
    siblings: dict[tuple[str, str], _Siblings], language: str
) -> dict[str, dict[str, Support]]:
    patterns: dict[str, dict[str, Support]] = {}
    for (pattern, key), counted in siblings.items():
        if counted.categories >= _MIN_SIBLINGS:
            prior = _prior(pattern, key, language)
            support = _support(
                counted.agreeing, counted.known, prior, is_exclusive=key in KINDS.single
            )
            if max(prior, support.confidence) >= _WORTH_KEEPING:
                patterns.setdefault(pattern, {})[key] = support
    return patterns


def _categories(
    counts: list[_Count], patterns: dict[str, dict[str, Support]], language: str
) -> dict[str, Meanings]:
    categories: dict[str, Meanings] = {}
    # What the name gives comes last, and so stands.
    for count in sorted(counts, key=lambda count: count.pattern is not None):
        prior = 0.0
        if count.pattern:
            family = patterns.get(count.pattern, {}).get(count.key)
            prior = family.confidence if family else _prior(count.pattern, count.key, language)
        is_exclusive = not count.pattern or count.key in KINDS.single
        support = _support(count.agreeing, count.known, prior, is_exclusive=is_exclusive)
        if max(prior, support.confidence) >= _WORTH_KEEPING:
            categories.setdefault(count.category, {}).setdefault(count.key, {})[count.value] = (
                support
            )
    return categories


def _counts(
    graph: Graph, taxonomy: Taxonomy, kb: KnowledgeBase, advance: Callable[[int], object]
) -> Iterator[_Count]:
    site, titles = site_of(graph.language), list(graph.pages)
    members = graph.member_matrix().T.tocsr()
    numbered = iter(graph.categories.items())
    while batch := dict(islice(numbered, _AT_ONCE)):
        known = {}
        for name, number in batch.items():
            if taxonomy.nodes.is_content[number]:
                pages = members.indices[members.indptr[number] : members.indptr[number + 1]]
                known[name] = _items([titles[page] for page in pages], site, kb)
        names = [name for name in known if known[name]]
        items = category_items(names, site, graph.language, kb)
        sets = list(filter(None, (as_set(name, items.get(name), graph.language) for name in names)))
        filled = fillers(sets, lambda _: True, site, graph.language, kb)
        for category in sets:
            entities = list(kb.entities(known[category.name]).values())
            yield from _count_members(category, entities, filled[category.name])
        advance(len(batch))


def _items(titles: list[str], site: str, kb: KnowledgeBase) -> list[str]:
    """Those of a category's members, or of an even sample."""
    items = [
        page.item for page in kb.pages(site, titles).values() if page.item and not page.redirect
    ]
    return items[:: -(-len(items) // MAX_MEMBERS) or 1]


def _count_members(
    category: Category, members: list[Entity], filled: list[tuple[Slot, Filler]]
) -> Iterator[_Count]:
    known: Counter[str] = Counter()
    values: Counter[tuple[str, str]] = Counter()
    for member in members:
        top = top_class(member)
        for key in RULES.properties.keys() & member.statements.keys():
            names = set(filter(None, map(value_name, member.values(key))))
            if names and top in RULES.properties[key].subjects:
                known[key] += 1
                values.update((key, name) for name in names)
    for slot, filler in filled:
        name = value_name(filler.value) or ""
        for key in sorted(known):
            if RULES.properties[key].takes(filler.entity):
                yield _Count(category.name, key, name, values[key, name], known[key], slot.pattern)
    for (key, name), agreeing in sorted(values.items()):
        if RULES.properties[key].shared and agreeing > _WORTH_KEEPING * known[key]:
            yield _Count(category.name, key, name, agreeing, known[key])


def _superclasses(taxonomy: Taxonomy, kb: KnowledgeBase) -> dict[str, dict[str, Support]]:
    """The links that the graph voted for, between classes whose items Wikidata does not join."""
    missing = {}
    for link in taxonomy.hierarchy.learned.values():
        child, parent = taxonomy.items.get(link.child), taxonomy.items.get(link.parent)
        if (
            child
            and parent
            and not (kb.descends([child], [parent]) or kb.descends([parent], [child]))
        ):
            known = round(link.votes / link.share)
            missing[child] = {
                parent: _support(link.votes, known, _PRIOR_OF_A_NAME, is_exclusive=True)
            }
    return missing
