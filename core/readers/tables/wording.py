"""A description in words, for an editor to check once instead of every row."""

from collections.abc import Iterator, Mapping

from core.kb import KnowledgeBase
from core.readers.tables.description import Column, Constant, Description, Node, Pattern
from core.readers.tables.linked import LinkedRow, LinkedTable
from core.wikibase import EntityId, Time, value_key

SAMPLES = 2
CELL_WIDTH = 40


def in_words(table: LinkedTable, description: Description, kb: KnowledgeBase) -> Iterator[str]:
    """Lines of plain text: the column types, then each statement with its support and samples."""
    labels = kb.labels(_ids(description), table.page.language)
    header = [_shown(cell.text) or f"column {n + 1}" for n, cell in enumerate(table.table.header)]
    for column, class_id in description.types.items():
        yield f"[{header[column]}] holds: {_named(class_id, labels)}"
    for pattern in description.patterns:
        yield _sentence(pattern, [f"[{name}]" for name in header], labels)
        yield (
            f"· confidence {pattern.confidence:.0%}; of {len(table.rows)} rows, Wikidata agrees"
            f" with {pattern.agreeing} and has another value for {pattern.differing}"
        )
        for row in [row for row in table.rows if _fills(row, pattern)][:SAMPLES]:
            yield "· e.g. " + _sentence(pattern, [_shown(cell.text) for cell in row], labels)
    if not description.patterns:
        yield "no statements found"


def _nodes(pattern: Pattern) -> list[Node]:
    return [pattern.subject, pattern.value, *(node for _, node in pattern.qualifiers)]


def _ids(description: Description) -> Iterator[str]:
    yield from description.types.values()
    for pattern in description.patterns:
        yield from (pattern.property, *dict(pattern.qualifiers))
        values = (node.value for node in _nodes(pattern) if isinstance(node, Constant))
        yield from (value.id for value in values if isinstance(value, EntityId))


def _fills(row: LinkedRow, pattern: Pattern) -> bool:
    ends = (pattern.subject, pattern.value)
    return all(row[node.index].text for node in ends if isinstance(node, Column))


def _shown(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= CELL_WIDTH else f"{line[: CELL_WIDTH - 1]}…"


def _named(entity_id: str, labels: Mapping[str, str]) -> str:
    return f"{labels[entity_id]} ({entity_id})" if entity_id in labels else entity_id


def _sentence(pattern: Pattern, cells: list[str], labels: Mapping[str, str]) -> str:
    def name(node: Node) -> str:
        match node:
            case Column(index):
                return cells[index]
            case Constant(EntityId(item)):
                return _named(item, labels)
            case Constant(Time() as time):
                return str(time.year)
        return value_key(node.value)

    parts = [
        f"{name(pattern.subject)} → {_named(pattern.property, labels)} → {name(pattern.value)}"
    ]
    parts += [f"{_named(key, labels)}: {name(node)}" for key, node in pattern.qualifiers]
    return "; ".join(parts)
