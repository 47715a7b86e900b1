"""Infoboxes that come only as rendered rows of labels and values."""

from collections.abc import Iterator, Sequence

from core.documents.html.outline import Block
from core.documents.html.text import Notes, TextBuilder
from core.documents.model import Page, Template, Text


def read_infoboxes(blocks: Sequence[Block], page: Page, notes: Notes) -> Iterator[Template]:
    """Each infobox's values by label. A label that comes again gets a number: `Spouse 2`."""
    for block in blocks:
        if block.kind != "infobox":
            continue
        values: dict[str, Text] = {}
        seen: dict[str, int] = {}
        for row in block.element.iter("tr"):
            cells = list(row.iterchildren("th", "td"))
            if len(cells) != 2:
                continue
            name, value = (TextBuilder(page, notes).read(cell, Text) for cell in cells)
            label = " ".join(name.text.strip("•-–: ").split())
            if label and (value.text or value.links):
                seen[label] = seen.get(label, 0) + 1
                values[label if seen[label] == 1 else f"{label} {seen[label]}"] = value
        if values:
            yield Template("Infobox", values, is_infobox=True, by_label=True)
