"""A reader is a pure function from a Document and the KnowledgeBase to Candidates.

A new one is a package here with a `read` function, and its name in `READERS`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from core.documents.model import Document
from core.errors import InputError
from core.kb import KnowledgeBase
from core.suggestions.mappings import Confirmation, Described
from core.suggestions.model import Candidate, Drop
from core.suggestions.thresholds import DEFAULT_MIN_CONFIDENCE

READERS = ("tables", "infoboxes", "markup", "prose", "categories")


@dataclass(frozen=True)
class Guidance:
    """What a run tells its readers."""

    readers: tuple[str, ...] = READERS
    min_confidence: float = DEFAULT_MIN_CONFIDENCE  # a reader may skip the work on what is below
    infobox_files: tuple[Path, ...] = ()  # overrides and learned mappings, above what ships
    category_file: Path | None = None  # what `learn-categories` found
    frames: Path | None = None  # a user's frames for prose
    prose_model: Path | None = None
    # What editors say that tables mean; see `by_family`.
    mappings: Mapping[str, Sequence[Confirmation]] = field(default_factory=dict, repr=False)


Reader = Callable[[Document, KnowledgeBase, Guidance], Iterable[Candidate | Drop | Described]]


def by_family(confirmations: Iterable[Confirmation]) -> dict[str, list[Confirmation]]:
    """Confirmed mappings, as `Guidance` carries them."""
    families: dict[str, list[Confirmation]] = {}
    for confirmation in confirmations:
        families.setdefault(confirmation.table.family, []).append(confirmation)
    return families


def load_reader(name: str) -> Reader:
    """A reader by its name. Only those in use are imported, since each brings its models."""
    if name not in READERS:
        raise InputError(f"there is no reader {name!r}; choose from {', '.join(READERS)}")
    reader: Reader = import_module(f"{__name__}.{name}").read
    return reader


def reader_names(listed: str | None) -> tuple[str, ...]:
    """The readers in a list such as "tables,prose"; with no list, all of them."""
    names = tuple(dict.fromkeys((listed or "").replace(",", " ").split())) or READERS
    for name in names:
        load_reader(name)
    return names
