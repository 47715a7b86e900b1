"""Linking plain cells by their names, and doubting links that do not fit their column."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from core.documents.model import Cell
from core.linking.links import Linked
from core.linking.names import Name, only_best
from core.readers.tables.cells import LinkedCell, LinkedRow, Mention
from core.readers.tables.claims import claims_of
from core.readers.tables.kinds import KINDS, family, header_kinds, kind_of
from core.suggestions.model import Reason
from core.wikibase import Entity

MIN_FIT = 0.2  # the share of a column that must be of a family for a name to be linked to it
MAJORITY = 0.75  # the share that makes a link of another family a misfit
MIN_VOTES = 4

Names = Mapping[str, list[Name]]


def _is_plain(cell: LinkedCell) -> bool:
    """Words with no link. A red link says that there is no page, so it is not plain."""
    links = cell.cell.links
    if cell.cell.unknown or (links and not all(link.start == link.end for link in links)):
        return False
    return not cell.text.isdigit() and sum(map(str.isalpha, cell.text)) * 2 > len(cell.text)


def repeat_links(rows: Sequence[LinkedRow]) -> list[LinkedRow]:
    """Editors link only the first time that a name comes up in a column; link the others too."""
    seen: dict[tuple[int, str], dict[tuple[Linked, ...], LinkedCell]] = {}
    for row in rows:
        for column, cell in enumerate(row):
            if cell.items and cell.text:
                targets = tuple(mention.linked for mention in cell.mentions)
                seen.setdefault((column, cell.cell.text), {})[targets] = cell

    def repeated(column: int, cell: LinkedCell) -> LinkedCell:
        models = seen.get((column, cell.cell.text), {})
        if len(models) != 1 or cell.cell.links or cell.cell.unknown:
            return cell
        (model,) = models.values()
        return cell.with_mentions(model.mentions)

    return [tuple(repeated(*place) for place in enumerate(row)) for row in rows]


def plain_texts(rows: Sequence[LinkedRow]) -> Iterator[str]:
    """The texts worth looking up: those in columns of words."""
    for cells in zip(*rows, strict=True):
        plain = [cell.cell.text for cell in cells if not cell.items and _is_plain(cell)]
        wordy = len(plain) + sum(bool(cell.items) for cell in cells)
        if wordy * 2 > sum(bool(cell.text) for cell in cells):
            yield from plain


class NameLinker:
    """Chooses among a name's bearers by the column's kind and the rest of the row.

    On a wiki, a name is most often left unlinked because its bearer has no page, and then an item
    of that name is someone else. So there a name counts as sure only if the row bears it out, or
    if its kind is closed. Other choices are kept as evidence, with the problem UNSURE.
    """

    def __init__(self, names: Names, entities: Mapping[str, Entity], on_wiki: bool) -> None:
        self._names = names
        self._entities = entities
        self._on_wiki = on_wiki
        self._kinds = {item: kind_of(entity) for item, entity in entities.items()}

    def link(self, header: Sequence[Cell], rows: Sequence[LinkedRow]) -> list[LinkedRow]:
        """The rows with mentions for their plain cells, and their misfits marked."""
        columns = list(zip(*rows, strict=True))
        fits = [self._fit(top.text, cells) for top, cells in zip(header, columns, strict=True)]
        linked = [self._link_row(row, fits) if self._names else row for row in rows]
        return list(zip(*map(self._mark_misfits, zip(*linked, strict=True)), strict=True))

    def _named(self, cell: LinkedCell) -> list[Name]:
        found = self._names.get(cell.cell.text)
        return found if found and not cell.items and _is_plain(cell) else []

    def _options(self, cell: LinkedCell) -> Sequence[str]:
        return cell.items or [item for name in self._named(cell) for item in name.items]

    def _fit(self, header: str, cells: Sequence[LinkedCell]) -> dict[str, float]:
        """How well each kind suits a column, by its cells' possible items and by its header."""
        if not any(map(self._named, cells)):
            return {}
        distinct = {cell.text: self._options(cell) for cell in cells if cell.text}
        kinds = [{self._kinds.get(item, "") for item in items} for items in distinct.values()]
        by_kind = Counter(kind for found in kinds for kind in found)
        by_family = Counter(name for found in kinds for name in set(map(family, found)))
        expected = header_kinds(header)
        known = sum(map(bool, kinds))
        size = known + 0.25 * (len(kinds) - known) + 1
        return {
            kind: (by_kind[kind] + by_family[family(kind)]) / (2 * size) * (1 if kind else 0.5)
            + expected.get(kind, 0) / 2
            for kind in by_kind
        }

    def _link_row(self, row: LinkedRow, fits: Sequence[Mapping[str, float]]) -> LinkedRow:
        options = [self._options(cell) for cell in row]
        cells = list(row)
        for column, cell in enumerate(row):
            if names := self._named(cell):
                others = {item for c, items in enumerate(options) if c != column for item in items}
                chosen = (self._choose(name, fits[column], others) for name in names)
                cells[column] = cell.with_mentions((*cell.mentions, *filter(None, chosen)))
        return tuple(cells)

    def _choose(self, name: Name, fit: Mapping[str, float], others: set[str]) -> Mention | None:
        best = max(fit.values(), default=0)
        fits = {item: fit.get(self._kinds.get(item, ""), 0) for item in name.items}
        joined = {item for item in name.items if self._is_joined(item, others - {item})}
        likely = {
            item: fits[item] + (item in joined)
            for item in name.items
            if item in joined or fits[item] >= max(MIN_FIT, best / 2)
        }
        if not likely:
            return None
        item = only_best(likely)
        if item is None:
            return Mention(
                name.start,
                name.end,
                None,
                Linked(max(likely, key=likely.__getitem__), Reason.UNSURE),
            )
        kind = KINDS.get(self._kinds.get(item, ""))
        alone = fits[item] == best and kind is not None and (kind.closed or not self._on_wiki)
        sure = (joined == {item} and fits[item] >= best / 2) or (
            alone
            and all(
                family(self._kinds.get(o, "")) != family(self._kinds[item])
                for o in likely
                if o != item
            )
        )
        return Mention(name.start, name.end, None, Linked(item, None if sure else Reason.UNSURE))

    def _is_joined(self, item: str, others: set[str]) -> bool:
        """Whether a statement, either way, joins an item to another in its row."""
        own = self._targets(item)
        return any(other in own or item in self._targets(other) for other in others)

    def _targets(self, item: str) -> Collection[str]:
        return claims_of(self._entities[item]).by_item if item in self._entities else ()

    def _families(self, items: Iterable[str | None]) -> list[str]:
        return [family(self._kinds[item]) for item in items if item and self._kinds.get(item)]

    def _mark_misfits(self, cells: Sequence[LinkedCell]) -> Sequence[LinkedCell]:
        """A country among national teams is not what its cell means, whatever it links to."""
        votes = Counter(
            name for cell in cells if cell.items for name in set(self._families(cell.items))
        )
        voters = sum(any(map(self._kinds.get, cell.items)) for cell in cells)
        usual = {name for name, count in votes.items() if count > (1 - MAJORITY) * voters}
        if (
            voters < MIN_VOTES
            or len(usual) == len(votes)
            or max(votes.values()) < MAJORITY * voters
        ):
            return cells

        def marked(mention: Mention) -> Mention:
            if usual.issuperset(self._families([mention.linked.item])):
                return mention
            doubted = Linked(mention.linked.item, Reason.WRONG_KIND)
            return Mention(mention.start, mention.end, mention.link, doubted)

        return [cell.with_mentions(tuple(map(marked, cell.mentions))) for cell in cells]
