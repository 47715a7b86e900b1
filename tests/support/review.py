"""Records for tests of reviewing."""

from msgspec.structs import replace


def checked(suggestion):
    """The same, with the fact found in each of its outside sources."""
    supports = [replace(s, checked=not s.reference.is_provenance()) for s in suggestion.supports]
    return replace(suggestion, supports=tuple(supports))
