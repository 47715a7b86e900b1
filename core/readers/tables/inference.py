"""Collective inference over the candidate graph. Rules are numbered as in the GRAMS paper."""

from collections import defaultdict
from collections.abc import Sequence

from core.kb import KnowledgeBase
from core.linking.cells import LinkedRow
from core.readers.tables.description import Column, Node, Pattern
from core.readers.tables.graph import CandidateGraph, qualifier_edge, subject_edge, value_edge
from core.readers.tables.matches import Matches, Qualifier, Triple
from core.readers.tables.psl import Program

PRIOR_WEIGHT = 1.0
WEIGHT = 2.0
PREFERENCE_WEIGHT = 0.1
CONSTRAINT_WEIGHT = 100.0
MANY = 0.1  # the share of a column's values that must have several partners


def require_statements(program: Program, graph: CandidateGraph) -> None:
    """Rule 6: no qualifier without its statement."""
    for statement, qualifiers in graph.qualifiers.items():
        for qualifier in qualifiers:
            program.requires(qualifier_edge(statement, qualifier), value_edge(statement), WEIGHT)


def prefer_finer_properties(program: Program, graph: CandidateGraph, kb: KnowledgeBase) -> None:
    """Rules 7 and 8: a property yields to its sub-property between the same nodes."""
    for statement in graph.statements:
        for rival in graph.rivals(statement):
            if statement[1] in kb.superproperties(rival[1]):
                program.opposes(subject_edge(statement), 1, PREFERENCE_WEIGHT)
                program.opposes(value_edge(statement), 1, PREFERENCE_WEIGHT)


def forbid_one_to_many(
    program: Program, graph: CandidateGraph, rows: Sequence[LinkedRow], weight: float
) -> None:
    """Rule 9: a column that is another's value has one value of its own for each property."""
    known: dict[tuple[Node, Node], bool] = {}
    for statement in graph.statements:
        subject, _, value = statement
        if not (isinstance(subject, Column) and isinstance(value, Column)):
            continue
        if (subject, value) not in known:
            known[subject, value] = share_with_many(rows, subject.index, value.index) > MANY
        for incoming in graph.arriving(subject) if known[subject, value] else ():
            if isinstance(incoming[0], Column) and incoming[0] != value:
                program.excludes(value_edge(statement), value_edge(incoming), weight)


def share_with_many(rows: Sequence[LinkedRow], first: int, second: int) -> float:
    """The share of one column's values that go with several values of another."""
    partners: dict[object, set[object]] = defaultdict(set)
    for row in rows:
        key, partner = row[first].items or row[first].text, row[second].items or row[second].text
        if key and partner:
            partners[key].add(partner)
    return sum(len(found) > 1 for found in partners.values()) / max(len(partners), 1)


def to_pattern(
    statement: Triple, qualifiers: list[Qualifier], confidence: float, matches: Matches, rows: int
) -> Pattern:
    """A chosen statement, with its support among the first `rows` rows: the table's own."""
    return Pattern(
        *statement,
        tuple(qualifiers),
        confidence,
        agreeing=sum(row < rows for row in matches.agreeing(statement)),
        differing=sum(row < rows for row in matches.differing(statement)),
    )
