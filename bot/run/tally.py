"""Counts what a run did, for its summary."""

from collections import Counter
from dataclasses import dataclass, field

from bot.run.sources import Failure
from core.suggestions.model import Findings


@dataclass
class Tally:
    pages: int = 0
    skipped: int = 0
    broken_sources: int = 0
    found: int = 0
    checked: int = 0
    consulted: Counter[str] = field(default_factory=Counter)
    added: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)

    def count(self, found: Findings, added: Findings) -> None:
        """Count a page, given what it gave and what of that was new to the store."""
        self.pages += 1
        self.found += len(found.suggestions)
        self.checked += sum(suggestion.is_checked for suggestion in found.suggestions)
        self.added.update(suggestion.outcome for suggestion in added.suggestions)
        self.dropped.update(drop.reason for drop in added.drops)

    def count_failure(self, failure: Failure) -> None:
        self.broken_sources += failure.whole_source
        self.skipped += not failure.whole_source

    @property
    def failed(self) -> bool:
        """Whether a source was damaged, or no page at all could be read."""
        return bool(self.broken_sources or (self.skipped and not self.pages))

    def summary(self, noun: str = "page") -> str:
        skipped = f", skipped {self.skipped:,}" if self.skipped else ""
        before = self.found - self.added.total()
        lines = [
            f"Read {self.pages:,} {noun}{'s' * (self.pages != 1)}{skipped}.",
            f"Suggestions: {breakdown(self.added)}" + f"; {before:,} stored before" * bool(before),
            f"Left out: {breakdown(self.dropped)}",
        ]
        if self.consulted:
            lines.append(f"Web pages: {breakdown(self.consulted)}")
            lines.append(f"Found in an outside source: {self.checked:,} of {self.found:,}")
        return "\n".join(lines)


def breakdown(counts: Counter[str]) -> str:
    """Such as "5 (3 new, 2 refines)"."""
    parts = ", ".join(f"{count:,} {name}" for name, count in counts.most_common())
    return f"{counts.total():,} ({parts})" if counts else "0"
