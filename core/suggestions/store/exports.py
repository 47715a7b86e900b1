"""Which suggestions were handed to another tool, so that they can be found on the wiki later."""

from collections.abc import Iterable

from core.suggestions.store.base import Part, now


class Exports(Part):
    def record(self, batch: str, suggestion_ids: Iterable[str]) -> None:
        """Remember that these suggestions left in a batch."""
        time = now()
        with self.transaction() as connection:
            connection.executemany(
                "INSERT OR IGNORE INTO exports VALUES (?, ?, ?)",
                ((suggestion, batch, time) for suggestion in suggestion_ids),
            )

    def has(self, suggestion_id: str) -> bool:
        """Whether a suggestion was ever exported."""
        query = "SELECT 1 FROM exports WHERE suggestion = ?"
        return bool(self.database.execute(query, [suggestion_id]).fetchall())

    def awaited(self) -> dict[str, str]:
        """The latest batch of each exported suggestion that has not been seen on the wiki."""
        rows = self.database.execute(
            """SELECT suggestion, batch FROM exports JOIN suggestions ON id = suggestion
               WHERE state IN ('pending', 'approved', 'held') ORDER BY time"""
        )
        return dict(rows)
