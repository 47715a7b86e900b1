"""A taxonomy as JSON Lines, as Turtle, or as a tree to read. Each format gives lines."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from urllib.parse import quote

import msgspec

from core.documents.titles import wikipedia_page
from core.taxonomy.build import Taxonomy

_PREFIXES = {
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "wd": "http://www.wikidata.org/entity/",
}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def json_lines(taxonomy: Taxonomy) -> Iterator[str]:
    """The classes, then the pages."""
    hierarchy, items = taxonomy.hierarchy, taxonomy.items

    for name in sorted(hierarchy.graph):
        yield _json({"class": name, "parents": hierarchy.parents(name), "item": items.get(name)})
    for title, types in taxonomy.pages:
        yield _json({"page": title, "types": types, "items": taxonomy.nearest_items(types)})


def turtle(taxonomy: Taxonomy) -> Iterator[str]:
    """OWL classes, and an instance for each page, named by its address on Wikipedia."""
    language = taxonomy.grammar.language

    @cache
    def iri(name: str) -> str:
        return f"<urn:wikiglean:class:{language}:{quote(name.replace(' ', '_'), safe='')}>"

    yield from (f"@prefix {prefix}: <{address}> ." for prefix, address in _PREFIXES.items())
    for name in sorted(taxonomy.hierarchy.graph):
        parents = ", ".join(map(iri, taxonomy.hierarchy.parents(name))) or "owl:Thing"
        facts = [
            "a owl:Class",
            f"rdfs:label {_json(name)}@{language}",
            f"rdfs:subClassOf {parents}",
        ]
        if item := taxonomy.items.get(name):
            facts.append(f"owl:equivalentClass wd:{item}")
        yield f"{iri(name)} {' ; '.join(facts)} ."
    for title, types in taxonomy.pages:
        if types:
            page = wikipedia_page(title, taxonomy.language)
            yield f"<{page.url}> a {', '.join(map(iri, types))} ."


def tree(taxonomy: Taxonomy) -> Iterator[str]:
    """Each class once, under its parent, with its item and the pages that have it."""
    hierarchy = taxonomy.hierarchy
    pages = Counter(name for _, types in taxonomy.pages for name in types)
    children: dict[str | None, list[str]] = {}
    for name in sorted(hierarchy.graph):
        children.setdefault(next(iter(hierarchy.path(name)[1:]), None), []).append(name)

    def branch(name: str, depth: int) -> Iterator[str]:
        count = f"{pages[name]:,} page{'s' * (pages[name] != 1)}" if pages[name] else None
        notes = ", ".join(filter(None, (taxonomy.items.get(name), count)))
        yield "  " * depth + (f"{name} ({notes})" if notes else name)
        for child in children.get(name, ()):
            yield from branch(child, depth + 1)

    for top in sorted(children.get(None, ()), key=lambda name: name not in taxonomy.grammar.known):
        yield from branch(top, 0)


FORMATS: dict[str, Callable[[Taxonomy], Iterator[str]]] = {
    "jsonl": json_lines,
    "ttl": turtle,
    "tree": tree,
}
