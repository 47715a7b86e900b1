"""Suggestions, their evidence and the decisions on them, in one SQLite file."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from sqlite_utils import Database

from core.errors import InputError
from core.suggestions.model import Suggestion
from core.suggestions.store.decisions import Decision, DecisionConflictError, Decisions
from core.suggestions.store.exports import Exports
from core.suggestions.store.filters import Filters
from core.suggestions.store.rows import Row, read_suggestion
from core.suggestions.store.runs import Runs
from core.suggestions.store.schema import connect

__all__ = ["Decision", "DecisionConflictError", "Filters", "Store"]


class Store:
    """An open store. Use it as a context manager, from one thread."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.runs = Runs(database)
        self.decisions = Decisions(database)
        self.exports = Exports(database)

    @classmethod
    def open(cls, path: Path | str, *, create: bool = False) -> Self:
        """Open a store, migrating it if it is older than this version."""
        if not create and not Path(path).exists():
            raise InputError(f"there is no store at {path}; `wikiglean run` makes one")
        return cls(connect(Path(path)))

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def get(self, suggestion_id: str) -> Suggestion | None:
        """One suggestion by its id."""
        rows = list(self.database.query("SELECT * FROM suggestions WHERE id = ?", [suggestion_id]))
        return self._with_supports(rows[0]) if rows else None

    def search(self, filters: Filters | None = None) -> Iterator[Suggestion]:
        """The suggestions that pass the filters, grouped by item and property."""
        condition, parameters = (filters or Filters()).sql()
        query = f"SELECT * FROM suggestions WHERE {condition} ORDER BY item, property, id"
        return map(self._with_supports, self.database.query(query, parameters))

    def counts(self) -> Counter[tuple[str, str, bool]]:
        """How many suggestions there are by state, outcome and having an outside source."""
        rows = self.database.execute(
            "SELECT state, outcome, sourced, count(*) FROM suggestions GROUP BY 1, 2, 3"
        )
        return Counter({(state, outcome, bool(sourced)): n for state, outcome, sourced, n in rows})

    def _with_supports(self, row: Row) -> Suggestion:
        supports = self.database.query(
            """SELECT reference, evidence FROM supports WHERE suggestion = ? AND NOT rejected
               ORDER BY sourced DESC, rowid""",
            [row["id"]],
        )
        return read_suggestion(row, supports)
