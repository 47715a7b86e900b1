"""Which tables are the same, and which are alike enough to share a mapping."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from core.lexicon.kinds import family, kind_of
from core.readers.tables.context import PROPER_NAME
from core.readers.tables.linked import LinkedCell, LinkedTable
from core.suggestions.mappings import Likeness

_SAMPLE_ROWS = 30
_NUMBERING = re.compile(r"\d+(?:st|nd|rd|th|s)?|\b[A-Z]\b")


def likenesses(tables: Sequence[LinkedTable]) -> Iterator[Likeness]:
    """For all of a page's tables. The id leaves out a table's number, which edits change."""
    seen: Counter[tuple[str, ...]] = Counter()
    for linked in tables:
        page, table = linked.page, linked.table
        header = "\t".join(" ".join(cell.text.casefold().split()) for cell in table.header)
        section = "\n".join([*table.headings, table.caption.text if table.caption else ""])
        seen[header, section] += 1
        own = _digest(page.site or "", page.title, header, section, str(seen[header, section]))
        # With no header, nothing says that another table's columns are the same.
        kin = _digest(page.site or "", title_family(page.title), header) if header.strip() else own
        columns = zip(*linked.rows[:_SAMPLE_ROWS], strict=True)
        kinds = tuple(_usual_kind(linked, cells) for cells in columns)
        yield Likeness(own, kin, page.title, _NUMBERING.sub("#", section), kinds)


def title_family(title: str) -> str:
    """The same for "1998 NBA draft" and "1999 NBA draft", or the lists of two cities' mayors."""
    unnumbered = _NUMBERING.sub("#", title)
    return PROPER_NAME.sub(lambda found: found[0].removesuffix(found[1]) + " #", unnumbered)


def _usual_kind(table: LinkedTable, cells: Sequence[LinkedCell]) -> str:
    def kind(cell: LinkedCell) -> str:
        if cell.text[:1].isdigit() and not cell.items:
            return "number"
        entity = table.entities.get(cell.items[0]) if cell.items else None
        return family(kind_of(entity)) if entity else ""

    counts = Counter(filter(None, map(kind, cells)))
    return counts.most_common(1)[0][0] if counts else ""


def _digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=10).hexdigest()
