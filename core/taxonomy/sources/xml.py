"""Categories as an XML dump's wikitext gives them. Those that templates add are not there."""

import re
from collections.abc import Callable
from pathlib import Path

from core.documents import from_wikitext
from core.documents.xml_dump import DumpPage, read_dump
from core.errors import LimitError
from core.taxonomy.graph import ARTICLES, CATEGORIES, Graph

_HIDDEN = re.compile(r"__HIDDENCAT__|\{\{\s*(?:hidden|tracking|maintenance) ?cat", re.IGNORECASE)
_LANGUAGE_LINK = re.compile(r"\[\[([a-z]{2,3}(?:-[a-z]+)*):([^\[\]|:]+:[^\[\]|]+)\]\]")


def read_xml(path: Path, graph: Graph, advance: Callable[[int], object] | None) -> None:
    """Add a dump's articles and categories to the graph, which takes the dump's language."""
    for page in read_dump(path, graph.language, advance):
        graph.language = page.page.language
        if page.redirect is not None:
            continue
        if page.namespace == ARTICLES:
            graph.add_page(page.page.title, _categories(page))
        elif page.namespace == CATEGORIES:
            number = graph.add_category(page.page.title.partition(":")[2], _categories(page))
            if _HIDDEN.search(page.text):
                graph.hidden.add(number)
            if english := dict(_LANGUAGE_LINK.findall(page.text)).get("en"):
                graph.name_in_english(number, english)


def _categories(page: DumpPage) -> list[str]:
    try:
        return list(from_wikitext(page.text, page.page).categories)
    except LimitError:
        return []  # one outsize page must not cost the whole dump
