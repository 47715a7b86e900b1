"""Infoboxes that come only as rendered rows of labels and values."""

from collections.abc import Iterator, Sequence

from lxml.etree import XPath

from core.documents.html.outline import Block
from core.documents.html.text import Notes, TextBuilder
from core.documents.model import Page, Template, Text

# Wikis mark a value that they took from Wikidata by a class, or by a pencil that links to it.
_FROM_WIKIDATA = XPath(
    ".//*[contains(@class, 'wikidata-claim') or contains(@class, 'wikidata-linkback')"
    " or contains(@class, 'penicon') or contains(@href, 'wikidata.org/wiki/Q')]"
)


def read_infoboxes(blocks: Sequence[Block], page: Page, notes: Notes) -> Iterator[Template]:
    """Each infobox's values by label. A label that comes again gets a number: `Spouse 2`.

    Rows that show Wikidata's own values are left out.
    """
    for block in blocks:
        if block.kind != "infobox":
            continue
        values: dict[str, Text] = {}
        seen: dict[str, int] = {}
        for row in block.element.iter("tr"):
            cells = list(row.iterchildren("th", "td"))
            if len(cells) != 2 or _FROM_WIKIDATA(row):
                continue
            name, value = (TextBuilder(page, notes).read(cell, Text) for cell in cells)
            label = " ".join(name.text.strip("•-–: ").split())
            if label and (value.text or value.links):
                seen[label] = seen.get(label, 0) + 1
                values[label if seen[label] == 1 else f"{label} {seen[label]}"] = value
        if values:
            in_lead = not block.headings
            yield Template("Infobox", values, is_infobox=True, by_label=True, in_lead=in_lead)
