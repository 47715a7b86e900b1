"""What each column and context value looks like, apart from its relations."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median

from core.readers.tables.cells import LinkedCell, LinkedRow
from core.readers.tables.context import ContextValue
from core.readers.tables.description import Column, Node
from core.readers.tables.kinds import description, header_kinds, kind_of, title_kind
from core.readers.tables.linked import LinkedTable
from core.readers.tables.words import YEAR, key, phrase, words
from core.wikibase import Entity, EntityId

SAMPLE_ROWS = 60
TIMES = frozenset({"year", "date", "period"})
NUMBERS = frozenset({"number", "rank", "measure", "figure"})

_LOOKS = re.compile(
    r"(?P<number>[-+−]?\d[\d,. ]*(?:st|nd|rd|th)?$|[T=]\d+$)"
    r"|(?P<coordinate>.*\d°.*\d°)"
    r"|(?P<score>\d+ ?[-–:] ?\d+(?: ?\(.*)?$)"
    r"|(?P<measure>[$€£]? ?\d[\d,. ]*(?:[^\W\d]|[%'′(])|[$€£] ?\d)"
    r"|(?P<figure>[-+−(#]? ?\d)"
    r"|(?P<url>https?://|www\.)"
    r"|(?P<code>[A-Z][A-Z\d/ -]{0,7}$|\S*\d\S*$)",
    re.DOTALL,
)
_PERIOD = re.compile(r"\d{4}[\s)]*[-–—]\s*(?:\d\d(?![\d-])|.*\d{4}|[^\W\d]+$|$)", re.DOTALL)


@dataclass(frozen=True)
class Profile:
    """A node in a few words and numbers. Shares are of the cells that are not empty."""

    node: Node
    role: str  # "column", a context value's role, or "outside"
    name: str  # the header, or what the page is
    kind: str  # a kind of item, else `look`
    look: str = "item"  # "text", "year", "number" and the like
    noun: str = ""  # that heads most of its items' descriptions
    entities: Sequence[Entity] = ()
    unit: str | None = None
    magnitude: float | None = None  # log10 of a typical value
    measures: Mapping[str, float] = field(default_factory=dict)

    @property
    def header(self) -> str:
        return key(self.name) if self.role == "column" else f"<{self.role}>"

    @property
    def words(self) -> Sequence[str]:
        return words(self.name)[:5] if self.role == "column" else ()

    @property
    def holds_items(self) -> bool:
        return self.look in ("item", "text") or self.measures.get("linked", 0) > 0.3


def sample(rows: Sequence[LinkedRow]) -> Sequence[LinkedRow]:
    return rows[:: math.ceil(len(rows) / SAMPLE_ROWS)]


def _look(text: str) -> str:
    if len(text) < 70 and (year := YEAR.search(text)):
        if _PERIOD.search(text):
            return "period"
        if year.start() == 0 and not text[4:5].strip(" \n/("):
            return "year"
        if sum(map(str.isalpha, text)) < 12 + 10 * (sum(map(str.isdigit, text)) > 4):
            return "date"
    match = _LOOKS.match(text)
    return match.lastgroup or "" if match else "text"


def _commonest(values: Iterable[str]) -> tuple[str, int]:
    return next(iter(Counter(filter(None, values)).most_common(1)), ("", 0))


def _column_look(cells: Sequence[LinkedCell]) -> str:
    if not cells:
        return "empty"
    looks = [_look(cell.text) for cell in cells[:: 1 + len(cells) // 15]]
    look, _ = _commonest(looks)
    if look == "number":
        ranks = [int(m[0]) for cell in cells if (m := re.search(r"\d{1,9}", cell.text))]
        steps = [later - earlier for earlier, later in zip(ranks, ranks[1:], strict=False)]
        if steps and len(set(ranks)) * 2 > len(ranks) and fmean(0 <= s <= 9 for s in steps) > 0.85:
            return "rank"
    return look


def column_profile(table: LinkedTable, rows: Sequence[LinkedRow], index: int) -> Profile:
    """Describe a column from a sample of rows."""
    header = table.table.header[index].text
    cells = [
        row[index] for row in rows if row[index].items or any(map(str.isalnum, row[index].text))
    ]
    size = len(cells) or 1
    items = dict.fromkeys(item for cell in cells for item in cell.items[:3])
    entities = [table.entities[item] for item in items if item in table.entities]
    firsts = [table.entities[c.items[0]] for c in cells if c.items and c.items[0] in table.entities]
    look, linked = _column_look(cells), sum(bool(cell.items) for cell in cells) / size
    kind, count = _commonest(map(kind_of, firsts))
    expected = header_kinds(header)
    guess = max(expected, key=expected.__getitem__, default="")
    if look in ("text", "code") and count < 0.15 * size and expected.get(guess, 0) > 0.4:
        kind = guess
    elif count < 0.15 * size or look in TIMES or (look in NUMBERS and linked < 0.5):
        kind = look
    quantities = [q for cell in cells[:3] if look in NUMBERS and (q := cell.quantity)]
    amounts = [abs(float(quantity.amount)) for quantity in quantities]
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
    return Profile(
        Column(index),
        "column",
        header if words(header) or not header.strip() else _topic(table),
        kind,
        look,
        _commonest(phrase(description(entity)).noun for entity in firsts)[0],
        entities,
        _commonest(quantity.unit or "" for quantity in quantities)[0] or None,
        math.log10(median(amounts)) if amounts and 0 < median(amounts) < math.inf else None,
        measures,
    )


def _topic(table: LinkedTable) -> str:
    """What a column headed only by a year holds is said above the table."""
    caption = table.table.caption
    return caption.text if caption else "".join(table.table.headings[-1:])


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
    return Profile(node, role, name, kind or "text", noun=phrase(name).noun, entities=[entity])
