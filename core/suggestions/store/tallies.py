"""Counts of suggestions and decisions, for menus and dashboards."""

from collections.abc import Sequence

from msgspec import Struct

from core.suggestions.model import State
from core.suggestions.store.base import Part
from core.suggestions.store.names import Tier, group_tag, tag

DECIDED = (State.APPROVED, State.ACCEPTED, State.REJECTED)

# With max(), SQLite takes the other columns from the row that has it.
_STANDING = """(SELECT max(id), user, state, reason FROM decisions
                WHERE support IS NULL GROUP BY suggestion)"""


class Tally(Struct, frozen=True):
    """How many suggestions with one value of a facet are in each state."""

    value: str
    label: str
    pending: int = 0
    approved: int = 0
    accepted: int = 0
    rejected: int = 0
    retired: int = 0
    held: int = 0

    @property
    def waiting(self) -> int:
        return self.pending + self.approved


class Tallies(Part):
    def total(self, tiers: Sequence[Tier] = tuple(Tier)) -> Tally:
        """All suggestions whose best reference is in one of these tiers."""
        found = [t for t in self.of("tier", list(State)) if int(t.value) in tiers]
        return Tally("", "", *(sum(getattr(tally, state) for tally in found) for state in State))

    def of(self, facet: str, most: Sequence[State], limit: int = -1) -> list[Tally]:
        """A facet's values that have suggestions in the states `most`, largest first."""
        return self._of_tags(tag(facet, ""), most, limit)

    def of_groups(self, page: str, most: Sequence[State], limit: int = -1) -> list[Tally]:
        """The same for the tables and parameters of a page."""
        return self._of_tags(group_tag(page, ""), most, limit)

    def of_users(self, limit: int = -1) -> list[Tally]:
        """The decisions that stand, by who made them."""
        rows = f"SELECT user AS name, NULL AS label, state, 1 AS count FROM {_STANDING}"
        return self._summed(rows, [], "", DECIDED, limit)

    def reasons(self) -> dict[str, int]:
        """The rejections that stand, by the reason given."""
        query = f"""SELECT coalesce(reason, 'none'), count(*) FROM {_STANDING}
                    WHERE state = 'rejected' GROUP BY 1"""
        return dict(self.database.execute(query))

    def _of_tags(self, prefix: str, most: Sequence[State], limit: int) -> list[Tally]:
        rows = """SELECT name, label, state, count FROM tags JOIN tallies ON tag = id
                  WHERE name >= ? AND name < ?"""
        past_prefix = prefix[:-1] + chr(ord(prefix[-1]) + 1)
        return self._summed(rows, [prefix, past_prefix], prefix, most, limit)

    def _summed(
        self, rows: str, parameters: list[str], prefix: str, most: Sequence[State], limit: int
    ) -> list[Tally]:
        sums = ", ".join(f"sum(count * (state = '{state}')) AS {state}" for state in State)
        size = " + ".join(most)
        found = self.database.execute(
            f"""SELECT name, label, {sums} FROM ({rows}) GROUP BY name
                HAVING {size} ORDER BY {size} DESC, name LIMIT ?""",
            [*parameters, limit],
        )
        return [
            Tally(name.removeprefix(prefix), label or name.removeprefix(prefix), *counts)
            for name, label, *counts in found
        ]
