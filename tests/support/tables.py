"""Short ways to write tables and to read their descriptions."""

from core.documents import from_wikitext
from core.documents.titles import wikipedia_page
from core.readers.tables.description import Column
from core.readers.tables.linked import link_tables
from core.wikibase import EntityId


def wikitable(header, *rows):
    """`wikitable("Film | Year", "[[Heron]] | 1990")`; a row that starts with ! is a section."""
    width = header.count(" | ") + 1
    lines = ['{| class="wikitable"', "! " + header.replace(" | ", " !! ")]
    for row in rows:
        section = f'! colspan="{width}" | {row[1:]}'
        lines += ["|-", section if row.startswith("!") else "| " + row.replace(" | ", " || ")]
    return "\n".join([*lines, "|}\n"])


def document(wikitext, title="Page", language="en"):
    return from_wikitext(wikitext, wikipedia_page(title, language))


def linked(kb, wikitext, title="Page", language="en"):
    """The first table of a page."""
    return link_tables(document(wikitext, title, language), kb)[0]


def said(description, least=0.0):
    """Each pattern as text, such as `0 P39 Q7 P768 1`."""

    def name(node):
        if isinstance(node, Column):
            return str(node.index)
        return node.value.id if isinstance(node.value, EntityId) else str(node.value.year)

    return [
        " ".join(
            [name(p.subject), p.property, name(p.value)]
            + [f"{k} {name(n)}" for k, n in p.qualifiers]
        )
        for p in description.patterns
        if p.confidence >= least
    ]
