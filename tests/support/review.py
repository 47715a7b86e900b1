"""Records for tests of reviewing."""

from msgspec.structs import replace

from tests.support.entities import statement
from tests.support.suggestions import suggestion


def checked(suggestion):
    """The same, with the fact found in each of its outside sources."""
    supports = [replace(s, checked=not s.reference.is_provenance()) for s in suggestion.supports]
    return replace(suggestion, supports=tuple(supports))


def bridge(number, *references, value="Q11", **fields):
    """That bridge Q<number> crosses the Thames."""
    labels = {f"Q{number}": f"Bridge {number}", "P177": "crosses", "Q11": "Thames"}
    return suggestion(f"Q{number}", statement("P177", value), *references, labels=labels, **fields)


def read_at(found, **evidence):
    """The same, read somewhere else."""
    supports = [replace(s, evidence=replace(s.evidence, **evidence)) for s in found.supports]
    return replace(found, supports=tuple(supports))
