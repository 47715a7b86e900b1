"""What a column's confirmed class does to its cells."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from core.kb import KnowledgeBase
from core.linking.links import Linked
from core.linking.names import Name, find_names
from core.readers.tables.linked import LinkedCell, LinkedTable, Mention
from core.suggestions.model import Reason


def with_types(table: LinkedTable, types: Mapping[int, str], kb: KnowledgeBase) -> LinkedTable:
    """A link to something else is refused, and a plain name means its one bearer of the class."""
    if not types:
        return table
    plain = (row[n].cell.text for row in table.rows for n in types if not row[n].cell.links)
    names = find_names(kb, plain, table.page)
    kb.entities(item for found in names.values() for name in found for item in name.items)
    rows = tuple(
        tuple(_typed(c, types[n], names, kb) if n in types else c for n, c in enumerate(row))
        for row in table.rows
    )
    return replace(table, rows=rows)


def _typed(
    cell: LinkedCell, class_id: str, names: Mapping[str, Sequence[Name]], kb: KnowledgeBase
) -> LinkedCell:
    def fits(item: str) -> bool:
        return kb.is_a(item, [class_id]) or kb.descends([item], [class_id])

    def checked(mention: Mention) -> Mention:
        item, problem = mention.linked
        entity = kb.entity(item) if item else None
        if not entity or problem not in (None, Reason.WRONG_KIND) or not entity.targets("P31"):
            return mention
        linked = Linked(item, None if fits(entity.id) else Reason.WRONG_KIND)
        return structs.replace(mention, linked=linked)

    mentions = {mention.start: checked(mention) for mention in cell.mentions}
    for name in () if cell.cell.links else names.get(cell.cell.text, ()):
        if len(bearers := list(filter(fits, name.items))) == 1:
            mentions[name.start] = Mention(name.start, name.end, None, Linked(bearers[0], None))
    return cell.with_mentions(tuple(mentions[start] for start in sorted(mentions)))
