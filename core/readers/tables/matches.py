"""The data graph: where the knowledge base already joins the cells of a row and the context.

Paths between cells are not kept one by one. Each is filed at once under the columns that it
joins, as a set of row numbers, which is all that the candidate graph needs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from core.kb import KnowledgeBase
from core.literals import convert
from core.readers.tables.description import Column, Constant, Node
from core.readers.tables.cells import LinkedCell, LinkedRow
from core.wikibase import (
    Coordinate,
    Entity,
    EntityId,
    Monolingual,
    Quantity,
    Relation,
    Statement,
    String,
    Time,
    Value,
    relate,
)

INVERSE = "P1696"
TRANSITIVE_PROPERTY = "Q18647515"
NUMBER_TOLERANCE = 0.05
MIN_SHARED = 0.25  # of a column's rows, for an item outside the table to become a node

Triple = tuple[Node, str, Node]
Qualifier = tuple[str, Node]
Rows = set[int]


@dataclass
class Matches:
    """The rows in which each statement and each of its qualifiers was found."""

    statements: dict[Triple, Rows] = field(default_factory=lambda: defaultdict(set))
    qualifiers: dict[Triple, dict[Qualifier, Rows]] = field(default_factory=dict)
    inferred: dict[Triple, Rows] = field(default_factory=lambda: defaultdict(set))
    using: dict[tuple[Node, str], Rows] = field(default_factory=lambda: defaultdict(set))
    filled: dict[Node, Rows] = field(default_factory=lambda: defaultdict(set))
    with_items: dict[Node, Rows] = field(default_factory=lambda: defaultdict(set))

    def agreeing(self, triple: Triple) -> Rows:
        """Rows whose statement is known or follows from what is known."""
        return self.statements.get(triple, set()) | self.inferred.get(triple, set())

    def differing(self, triple: Triple) -> Rows:
        """Rows whose subject has the property, with other values only."""
        subject, property_id, value = triple
        return (self.using.get((subject, property_id), set()) & self.filled[value]) - self.agreeing(
            triple
        )

    def triples(self) -> list[Triple]:
        return list(dict.fromkeys([*self.statements, *self.inferred]))


class _Claims:
    """An entity's statements, arranged for asking which of them a row repeats."""

    def __init__(self, entity: Entity) -> None:
        self.by_item: dict[str, list[Statement]] = defaultdict(list)
        self.others: list[Statement] = []  # those with qualifiers or a literal value
        for statements in entity.statements.values():
            for statement in statements:
                if statement.rank == "deprecated":
                    continue
                if isinstance(statement.value, EntityId):
                    self.by_item[statement.value.id].append(statement)
                elif statement.datatype != "commonsMedia":
                    self.others.append(statement)


class _Row:
    """The nodes of one row, looked up by value."""

    def __init__(self, cells: LinkedRow, context: Sequence[Constant]) -> None:
        self.items: dict[str, list[Node]] = defaultdict(list)
        self.texts: dict[str, list[Node]] = defaultdict(list)
        self.cells = [(Column(index), cell) for index, cell in enumerate(cells)]
        self.dates = [(node, node.value) for node in context if isinstance(node.value, Time)]
        for column, cell in self.cells:
            self.texts[cell.text].append(column)
            for item in cell.items:
                self.items[item].append(column)
        for node in context:
            if isinstance(node.value, EntityId):
                self.items[node.value.id].append(node)

    def holding(self, value: Value) -> Sequence[Node]:
        match value:
            case EntityId(item):
                return self.items.get(item, ())
            case String(text) | Monolingual(text):
                return self.texts.get(text, ())
        nodes: list[Node] = [column for column, cell in self.cells if _holds(cell, value)]
        return nodes + [node for node, date in self.dates if _compatible(date, value)]


def _compatible(written: Value, known: Value) -> bool:
    return relate(written, known) is not Relation.DIFFERENT


def _holds(cell: LinkedCell, value: Value) -> bool:
    match value:
        case Time():
            dates = (cell.period.start, cell.period.end) if cell.period else (cell.time,)
            return any(date and _compatible(date.time, value) for date in dates)
        case Quantity():
            return cell.quantity is not None and _close(cell.quantity, value)
        case Coordinate():
            return cell.coordinate is not None and _compatible(cell.coordinate, value)
    return False


def _close(written: Quantity, known: Quantity) -> bool:
    comparable: Quantity | None = written
    if written.unit and known.unit and written.unit != known.unit:
        comparable = convert(written, known.unit)
    if comparable is None:
        return False
    number = float(known.amount)
    return abs(float(comparable.amount) - number) <= NUMBER_TOLERANCE * abs(number)


def find_matches(
    rows: Sequence[LinkedRow],
    context: Sequence[Constant],
    entities: Mapping[str, Entity],
    kb: KnowledgeBase,
) -> Matches:
    """Find every path of one or two hops between two nodes of a row, then infer missing links."""
    search = _Search([_Row(cells, context) for cells in rows], entities)
    search.direct()
    search.through_shared_items(kb)
    search.infer(kb)
    return search.matches


class _Search:
    def __init__(self, rows: list[_Row], entities: Mapping[str, Entity]) -> None:
        self.rows = rows
        self.entities = entities
        self.matches = Matches()
        self._claims: dict[str, _Claims] = {}

    def claims(self, entity: Entity) -> _Claims:
        if entity.id not in self._claims:
            self._claims[entity.id] = _Claims(entity)
        return self._claims[entity.id]

    def subjects(self) -> Iterator[tuple[int, Node, Entity]]:
        for number, row in enumerate(self.rows):
            for item, nodes in row.items.items():
                if (entity := self.entities.get(item)) and entity.statements:
                    yield from ((number, node, entity) for node in nodes)

    def direct(self) -> None:
        for number, row in enumerate(self.rows):
            for column, cell in row.cells:
                if cell.text or cell.items:
                    self.matches.filled[column].add(number)
            for nodes in row.items.values():
                for node in nodes:
                    self.matches.filled[node].add(number)
                    self.matches.with_items[node].add(number)
        for number, node, entity in self.subjects():
            self.follow(number, node, entity)

    def follow(self, number: int, subject: Node, entity: Entity) -> None:
        """File the statements of one entity whose values are in the row."""
        row, claims = self.rows[number], self.claims(entity)
        for property_id in entity.statements:
            self.matches.using[subject, property_id].add(number)
        known = (s for item in row.items if item != entity.id for s in claims.by_item.get(item, ()))
        for statement in (*known, *claims.others):
            for value in row.holding(statement.value):
                if value != subject and Column in (type(subject), type(value)):
                    self.file(number, (subject, statement.property, value), statement)

    def file(self, number: int, triple: Triple, statement: Statement) -> None:
        self.matches.statements[triple].add(number)
        for snak in statement.qualifiers:
            for node in self.rows[number].holding(snak.value):
                if node not in (triple[0], triple[2]):
                    found = self.matches.qualifiers.setdefault(triple, {})
                    found.setdefault((snak.property, node), set()).add(number)

    def through_shared_items(self, kb: KnowledgeBase) -> None:
        """Paths through an item outside the table, by its statements or by qualifiers.

        Only an item that many rows share can end up in a description, so only those are tried.
        """
        shared = self.shared_items()
        between = kb.at_hand(sorted({item for _, item in shared}))
        for (subject, item), uses in shared.items():
            node = Constant(EntityId(item))
            for number, entity in uses.items():
                self.matches.filled[node].add(number)
                self.matches.with_items[node].add(number)
                for statement in self.claims(entity).by_item[item]:
                    self.file(number, (subject, statement.property, node), statement)
                if item in between:
                    self.follow(number, node, between[item])

    def shared_items(self) -> dict[tuple[Node, str], dict[int, Entity]]:
        uses: dict[tuple[Node, str], dict[int, Entity]] = defaultdict(dict)
        seen: set[tuple[Node, str]] = set()
        for number, node, entity in self.subjects():
            if isinstance(node, Column) and (node, entity.id) not in seen:
                seen.add((node, entity.id))
                for item in self.claims(entity).by_item.keys() - self.rows[number].items.keys():
                    uses[node, item][number] = entity
        least = max(2, MIN_SHARED * len(self.rows))
        shared = [key for key, rows in uses.items() if len(rows) >= least]
        return {key: uses[key] for key in sorted(shared, key=repr)}

    def infer(self, kb: KnowledgeBase) -> None:
        found = self.matches.statements
        used = {property_id for _, property_id, _ in found}
        used |= {property_id for _, property_id in self.matches.using} & {"P131", "P361"}
        properties = kb.entities(sorted(used))
        transitive = [p for p, e in properties.items() if TRANSITIVE_PROPERTY in e.targets("P31")]
        self.infer_transitive(transitive, kb)
        self.infer_parents(kb)
        for (subject, property_id, value), rows in found.items():
            if property_id in properties:
                for inverse in properties[property_id].targets(INVERSE):
                    self.matches.inferred[value, inverse, subject] |= rows

    def infer_transitive(self, properties: Iterable[str], kb: KnowledgeBase) -> None:
        for property_id in properties:
            hops = [
                (number, node, item)
                for number, node, entity in self.subjects()
                for item in entity.targets(property_id)
            ]
            between = kb.at_hand(sorted({item for _, _, item in hops}))
            for number, subject, item in hops:
                for target in between[item].targets(property_id) if item in between else ():
                    for value in self.rows[number].items.get(target, ()):
                        if value != subject and Column in (type(subject), type(value)):
                            self.matches.inferred[subject, property_id, value].add(number)

    def infer_parents(self, kb: KnowledgeBase) -> None:
        """A match of a sub-property counts for its parent, where that joins the same nodes."""
        by_ends: dict[tuple[Node, Node], list[str]] = defaultdict(list)
        for subject, property_id, value in self.matches.statements:
            by_ends[subject, value].append(property_id)
        for (subject, value), properties in by_ends.items():
            for child in properties if len(properties) > 1 else ():
                rows = self.matches.statements[subject, child, value]
                for parent in properties:
                    if parent != child and parent in kb.superproperties(child):
                        self.matches.inferred[subject, parent, value] |= rows
