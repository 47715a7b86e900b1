"""GRAMS as its paper gives it: only what the knowledge base already says counts as evidence."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

from core.kb import KnowledgeBase
from core.readers.tables import inference
from core.readers.tables.description import Column, Constant, Description, Node, is_off_the_page
from core.readers.tables.graph import (
    CandidateGraph,
    Edge,
    best_tree,
    qualifier_edge,
    subject_edge,
    value_edge,
)
from core.readers.tables.linked import LinkedTable
from core.readers.tables.matches import Matches, Qualifier, Rows, Triple, find_matches
from core.readers.tables.psl import Program
from core.wikibase import EntityId

THRESHOLD = 0.5
MIN_SHARE = 0.15


def describe_plainly(table: LinkedTable, kb: KnowledgeBase) -> Description:
    """The paper's description. Its confidences are truth values, not calibrated probabilities."""
    page = [Constant(EntityId(table.subject.item), context=True)] if table.subject.item else []
    matches = find_matches(table.rows, page, table.entities, kb)
    graph = CandidateGraph(_candidates(matches))
    program = Program()
    _weigh_relations(program, graph, matches, len(table.rows))
    inference.require_statements(program, graph)
    inference.prefer_finer_properties(program, graph, kb)
    inference.forbid_one_to_many(program, graph, table.rows, inference.CONSTRAINT_WEIGHT)
    classes = _class_shares(table)
    for atom, share in classes.items():
        program.opposes(atom, 1, inference.PRIOR_WEIGHT)  # rule 2
        program.supports(atom, share, inference.WEIGHT)  # rule 5
    solution = program.solve()
    truth = {edge: value for edge, value in solution.items() if isinstance(edge, Edge)}
    patterns = tuple(
        inference.to_pattern(found, qualifiers, truth[value_edge(found)], matches, len(table.rows))
        for found, qualifiers in _connected(best_tree(graph, truth, THRESHOLD)).items()
    )
    return Description(_best_classes(classes, solution), patterns)


def _connected(statements: Mapping[Triple, list[Qualifier]]) -> dict[Triple, list[Qualifier]]:
    """Without the paths that lead to an item outside the table and no further."""
    onward = {subject for subject, _, _ in statements}
    reached = {value for _, _, value in statements}
    return {
        (subject, property_id, value): qualifiers
        for (subject, property_id, value), qualifiers in statements.items()
        if (qualifiers or value in onward or not is_off_the_page(value))
        and (subject in reached or not is_off_the_page(subject))
    }


def _candidates(matches: Matches) -> dict[Triple, list[Qualifier]]:
    """Matches in a few rows are left out: by rule 3 alone, one coincidence would be a relation."""

    def is_frequent(rows: Rows, statement: Triple) -> bool:
        return len(rows) >= max(2, MIN_SHARE * len(matches.possible(statement)))

    def is_mirror(statement: Triple) -> bool:
        """Only the inverse of what is stated; by rule 9 the two directions would cancel."""
        return statement not in matches.stated and (statement[2], statement[0]) in stated_ends

    stated_ends = {(subject, value) for subject, _, value in matches.stated}
    return _connected(
        {
            t: [q for q, rows in matches.qualifiers.get(t, {}).items() if is_frequent(rows, t)]
            for t in matches.triples()
            if is_frequent(matches.agreeing(t), t) and not is_mirror(t)
        }
    )


def _weigh_relations(program: Program, graph: CandidateGraph, matches: Matches, rows: int) -> None:
    """Rules 1, 3 and 4: each edge's matches and differences, normalised in three ways."""
    totals: Counter[tuple[Node, Node]] = Counter()
    for statement in graph.statements:
        count = len(matches.agreeing(statement)) + len(matches.differing(statement))
        totals[statement[0], statement[2]] += count

    def weigh(edge: Edge, agreeing: Rows, differing: Rows, possible: Rows, total: int) -> None:
        program.opposes(edge, 1, inference.PRIOR_WEIGHT)
        for divisor in (rows, max(len(possible), len(agreeing)), total):
            program.supports(edge, len(agreeing) / divisor, inference.WEIGHT)
            program.opposes(edge, len(differing) / divisor, inference.WEIGHT)

    for statement, qualifiers in graph.qualifiers.items():
        subject, _, value = statement
        agreeing, differing = matches.agreeing(statement), matches.differing(statement)
        possible = matches.possible(statement)
        for edge in (subject_edge(statement), value_edge(statement)):
            weigh(edge, agreeing, differing, possible, totals[subject, value])
        for qualifier in qualifiers:
            found = matches.qualifiers[statement][qualifier]
            weigh(qualifier_edge(statement, qualifier), found, set(), possible, len(agreeing))


def _class_shares(table: LinkedTable) -> dict[tuple[Column, str], float]:
    """For each column and class, its share among the rows whose items have any class."""
    counts: Counter[tuple[Column, str]] = Counter()
    typed: Counter[Column] = Counter()
    for row in table.rows:
        for index, cell in enumerate(row):
            entities = (table.entities[item] for item in cell.items if item in table.entities)
            classes = dict.fromkeys(c for entity in entities for c in entity.targets("P31"))
            typed[Column(index)] += bool(classes)
            counts.update((Column(index), class_id) for class_id in classes)
    return {atom: count / typed[atom[0]] for atom, count in counts.items()}


def _best_classes(
    classes: Mapping[tuple[Column, str], float], truth: Mapping[Hashable, float]
) -> dict[int, str]:
    ranked: dict[int, list[tuple[float, int, str]]] = defaultdict(list)
    for column, class_id in classes:
        ranked[column.index].append((-truth[column, class_id], int(class_id[1:]), class_id))
    return {index: min(ranked[index])[2] for index in sorted(ranked)}
