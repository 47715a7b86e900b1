"""Which suggestions a user wants, as SQL."""

from collections.abc import Collection
from dataclasses import dataclass

from core.suggestions.model import Outcome, State


@dataclass(frozen=True)
class Filters:
    """A suggestion must meet every field; an empty collection allows anything."""

    items: Collection[str] = ()
    properties: Collection[str] = ()
    outcomes: Collection[Outcome] = ()
    states: Collection[State] = ()
    pages: Collection[str] = ()
    readers: Collection[str] = ()
    runs: Collection[int] = ()
    min_confidence: float = 0.0
    sourced_only: bool = False

    def sql(self) -> tuple[str, list[object]]:
        """A condition on the table `suggestions`, with its parameters."""
        own, parameters = _any_of(
            item=self.items, property=self.properties, outcome=self.outcomes, state=self.states
        )
        of_supports, more = _any_of(page=self.pages, reader=self.readers, run=self.runs)
        if of_supports:
            own.append(
                "EXISTS (SELECT 1 FROM supports WHERE suggestion = suggestions.id"
                f" AND {' AND '.join(of_supports)})"
            )
        if self.sourced_only:
            own.append("sourced")
        return " AND ".join([*own, "confidence >= ?"]), [*parameters, *more, self.min_confidence]


def _any_of(**columns: Collection[object]) -> tuple[list[str], list[object]]:
    given = {column: values for column, values in columns.items() if values}
    conditions = [f"{column} IN ({', '.join('?' * len(given[column]))})" for column in given]
    return conditions, [value for values in given.values() for value in values]
