"""From a reader's patterns to the rules that editors see, and back."""

from core.readers.tables.context import only_year
from core.readers.tables.description import Column, Constant, Node, Pattern
from core.readers.tables.linked import LinkedTable
from core.suggestions.mappings import ROLES, End, Rule
from core.wikibase import EntityId


def constants(table: LinkedTable, value: End | None = None) -> dict[str, Constant]:
    """The ends around a table. For a `value` column headed by a year, that is the year."""
    found: dict[str, Constant] = {}
    for node, role in table.context:
        is_named = role not in ROLES and isinstance(node.value, EntityId)
        found[getattr(node.value, "id", "") if is_named else role] = node
    if isinstance(value, int) and (year := only_year(table.table.header[value].text)):
        found["year"] = year
    return found


def to_rule(table: LinkedTable, pattern: Pattern) -> Rule | None:
    """None if an end has no name; a qualifier that has none is left out."""
    column = pattern.value.index if isinstance(pattern.value, Column) else None
    names = {node.value: name for name, node in constants(table, column).items()}

    def end(node: Node) -> End | None:
        if isinstance(node, Column):
            return node.index
        return names.get(node.value, node.value.id if isinstance(node.value, EntityId) else None)

    subject, value = end(pattern.subject), end(pattern.value)
    if subject is None or value is None:
        return None
    named = ((key, end(node)) for key, node in pattern.qualifiers)
    qualifiers = tuple((key, name) for key, name in named if name is not None)
    return Rule(subject, pattern.property, value, qualifiers)


def to_pattern(table: LinkedTable, rule: Rule) -> Pattern | None:
    """None if this table lacks one of the ends, as a sibling with no year in its title does."""
    around = constants(table, rule.value)
    if any(end in ROLES and end not in around for end in rule.ends()):
        return None

    def node(end: End) -> Node:
        if isinstance(end, int):
            return Column(end)
        return Constant(around[end].value if end in around else EntityId(end), context=True)

    qualifiers = tuple((key, node(end)) for key, end in rule.qualifiers)
    return Pattern(node(rule.subject), rule.property, node(rule.value), qualifiers)
