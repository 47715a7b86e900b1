"""The append-only log of decisions, and the states that follow from it."""

from msgspec import Struct, convert
from msgspec.structs import asdict

from core.errors import InputError, WikigleanError
from core.suggestions.model import State
from core.suggestions.store.base import Part, now


class DecisionConflictError(WikigleanError):
    """Someone else decided first."""


class Decision(Struct, frozen=True):
    """A change of state. With `support`, it rejects or restores that one reference alone."""

    suggestion: str
    state: State
    user: str
    reason: str | None = None
    revision: int | None = None  # of the edit that saved it
    support: str | None = None
    time: str = ""


class Decisions(Part):
    def record(self, decision: Decision, expected: State | None = None) -> None:
        """Log a decision and apply it, if the suggestion is still in the `expected` state."""
        with self.transaction() as connection:
            found = connection.execute(
                "SELECT state FROM suggestions WHERE id = ?", [decision.suggestion]
            ).fetchone()
            if not found:
                raise InputError(f"there is no suggestion {decision.suggestion}")
            if expected and found[0] != expected:
                raise DecisionConflictError(f"this suggestion is {found[0]} already")
            row = asdict(decision)
            connection.execute(
                """INSERT INTO decisions (suggestion, support, state, user, reason, revision, time)
                   VALUES (:suggestion, :support, :state, :user, :reason, :revision, :time)""",
                row | {"time": decision.time or now()},
            )
            if decision.support:
                self._apply_to_support(decision)
            else:
                connection.execute(
                    "UPDATE suggestions SET state = :state WHERE id = :suggestion", row
                )

    def of(self, suggestion_id: str) -> list[Decision]:
        """A suggestion's decisions, oldest first."""
        rows = self.database.query(
            """SELECT suggestion, state, user, reason, revision, support, time
               FROM decisions WHERE suggestion = ? ORDER BY id""",
            [suggestion_id],
        )
        return convert(list(rows), list[Decision])

    def _apply_to_support(self, decision: Decision) -> None:
        changed = self.database.execute(
            """UPDATE supports SET rejected = ?1 WHERE suggestion = ?2
               AND source = (SELECT source FROM supports WHERE suggestion = ?2 AND id = ?3)""",
            [decision.state is State.REJECTED, decision.suggestion, decision.support],
        )
        if not changed.rowcount:
            raise InputError(f"the suggestion has no reference {decision.support}")
        left, sourced = self.database.execute(
            """SELECT count(*), coalesce(max(sourced), 0) FROM supports
               WHERE suggestion = ? AND NOT rejected""",
            [decision.suggestion],
        ).fetchone()
        if not left:
            raise InputError("that is the suggestion's only reference; reject the suggestion")
        self.database.execute(
            "UPDATE suggestions SET sourced = ? WHERE id = ?", [sourced, decision.suggestion]
        )
