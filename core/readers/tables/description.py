"""What a table means: a class for each column of items, and the statements that a row makes."""

from msgspec import Struct

from core.wikibase import Value


class Column(Struct, frozen=True):
    """Stands for a column's cell in each row."""

    index: int


class Constant(Struct, frozen=True):
    """A value that is the same in every row."""

    value: Value
    context: bool = False  # it is on the page; otherwise it comes from the knowledge base


Node = Column | Constant


def is_off_the_page(node: Node) -> bool:
    """Whether only the knowledge base supplies it."""
    return isinstance(node, Constant) and not node.context


class Pattern(Struct, frozen=True):
    """A statement with columns in place of values."""

    subject: Node
    property: str
    value: Node
    qualifiers: tuple[tuple[str, Node], ...] = ()
    confidence: float = 0.0
    agreeing: int = 0  # rows whose statement the knowledge base has
    differing: int = 0  # rows whose subject has the property, with other values only
    qualifier_confidences: tuple[float, ...] = ()  # of each qualifier if the statement holds


class Description(Struct, frozen=True):
    """A table's semantic description."""

    types: dict[int, str] = {}
    patterns: tuple[Pattern, ...] = ()
