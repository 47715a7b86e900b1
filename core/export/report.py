"""What an export wrote, and what it held back."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from core.suggestions.model import State, Suggestion


class HeldBack(Struct, frozen=True):
    """A suggestion that the format cannot carry safely."""

    suggestion: Suggestion
    reason: str


@dataclass
class Report:
    """Counts of an export. `on_held_back` is told of each suggestion that is held back."""

    on_held_back: Callable[[HeldBack], object] | None = None
    written: int = 0
    unreviewed: int = 0
    unsourced: int = 0  # with no outside source
    unchecked: int = 0  # whose constraints were not checked
    held_back: Counter[str] = field(default_factory=Counter)

    def count(self, suggestion: Suggestion) -> None:
        """Note a suggestion as written."""
        self.written += 1
        self.unreviewed += suggestion.state is State.PENDING
        self.unsourced += not suggestion.is_sourced
        self.unchecked += not suggestion.constraints_checked

    def hold_back(self, suggestion: Suggestion, reason: str) -> None:
        """Note a suggestion as left out."""
        self.held_back[reason] += 1
        if self.on_held_back:
            self.on_held_back(HeldBack(suggestion, reason))
