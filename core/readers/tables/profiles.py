"""What each column and context value looks like, apart from its relations."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from core.lexicon.kinds import description, header_kinds, kind_of, title_kind
from core.lexicon.words import YEAR, in_english, key, phrase, words
from core.linking.cells import LinkedCell, LinkedRow
from core.readers.tables.context import ContextValue
from core.readers.tables.description import Column, Node
from core.readers.tables.linked import LinkedTable
from core.readers.tables.looks import NUMBERS, TIMES, column_look, commonest
from core.wikibase import Entity, EntityId

SAMPLE_ROWS = 60
MAX_HEADER = 120  # characters that are read

_WORD = re.compile(r"[^\W_]")


@dataclass(frozen=True)
class Profile:
    """A node in a few words and numbers. Shares are of the cells that are not empty."""

    node: Node
    role: str  # "column", or a context value's role
    name: str  # the header, or what the page is
    kind: str  # a kind of item, else `look`
    look: str = "item"  # "text", "year", "number" and the like
    noun: str = ""  # that heads most of its items' descriptions
    entities: Sequence[Entity] = ()
    unit: str | None = None
    magnitude: float | None = None  # log10 of a typical value
    measures: Mapping[str, float] = field(default_factory=dict)

    @cached_property
    def header(self) -> str:
        return key(self.name) if self.role == "column" else f"<{self.role}>"

    @cached_property
    def words(self) -> Sequence[str]:
        return words(self.name)[:5] if self.role == "column" else ()

    @property
    def sort(self) -> str:
        """The kind, with literals grouped by datatype as they are in Wikidata."""
        return "time" if self.kind in TIMES else "quantity" if self.kind in NUMBERS else self.kind

    @property
    def holds_items(self) -> bool:
        return self.look in ("item", "text") or self.measures.get("linked", 0) > 0.3


def sample(rows: Sequence[LinkedRow]) -> Sequence[LinkedRow]:
    return rows[:: math.ceil(len(rows) / SAMPLE_ROWS)]


def column_profile(table: LinkedTable, rows: Sequence[LinkedRow], index: int) -> Profile:
    """Describe a column from a sample of rows."""
    name = _name(table, index)
    cells = [cell for row in rows if (cell := row[index]).items or _WORD.search(cell.text)]
    size = len(cells) or 1
    items = dict.fromkeys(item for cell in cells for item in cell.items[:3])
    firsts = [table.entities[c.items[0]] for c in cells if c.items and c.items[0] in table.entities]
    look, linked = column_look(cells, name), sum(bool(cell.items) for cell in cells) / size
    kind, count = commonest(map(kind_of, firsts))
    expected = header_kinds(name, table.page.title)
    if look in TIMES or (look in NUMBERS and linked < 0.5):
        kind = look
    elif count < 0.15 * size and (count < 4 or kind not in expected):
        guess = max(expected, key=expected.__getitem__, default="")
        kind = guess if look in ("text", "code") and expected.get(guess, 0) > 0.4 else look
    measures = {
        "linked": linked,
        "filled": len(cells) / len(rows),
        "distinct": len({cell.items or cell.text for cell in cells}) / size,
        "several": sum(len(cell.items) > 1 for cell in cells) / size,
        "length": sum(len(cell.text) for cell in cells) / size,
        "purity": count / (len(firsts) or 1),
        "expected": expected.get(kind, 0),
        "place": index,
    }
    noun, _ = commonest(phrase(description(entity)).noun for entity in firsts)
    entities = [table.entities[item] for item in items if item in table.entities]
    unit, magnitude = _size(cells[:3]) if look in NUMBERS else (None, None)
    return Profile(
        Column(index), "column", name, kind, look, noun, entities, unit, magnitude, measures
    )


def _name(table: LinkedTable, index: int) -> str:
    """The header in English. What a column headed only by a year holds is said above the table."""
    header, caption = table.table.header[index].text, table.table.caption
    if YEAR.search(header) and not words(header):
        header = caption.text if caption else "".join(table.table.headings[-1:])
    return in_english(header[:MAX_HEADER], table.page.language)


def _size(cells: Sequence[LinkedCell]) -> tuple[str | None, float | None]:
    quantities = [cell.quantity for cell in cells if cell.quantity]
    typical = median([abs(float(quantity.amount)) for quantity in quantities] or [0])
    unit, _ = commonest(quantity.unit or "" for quantity in quantities)
    return unit or None, math.log10(typical) if 0 < typical < math.inf else None


def context_profile(table: LinkedTable, value: ContextValue) -> Profile:
    """Describe a context value; the page's title stands in for a missing description."""
    node, role = value
    if not isinstance(node.value, EntityId):
        return Profile(node, role, "", "year", "year")
    entity = table.entities.get(node.value.id) or Entity(node.value.id)
    name = " ".join(phrase(description(entity)).head)
    kind = "office" if role == "office" else kind_of(entity)
    if role == "page":
        title = table.page.title
        name = name or " ".join(phrase(title.partition("(")[2] or title).head)
        kind = kind or title_kind(title)
        kind = "event" if kind in ("league", "season") and YEAR.search(title) else kind
    return Profile(node, role, name, kind or "text", noun=phrase(name).noun, entities=[entity])
