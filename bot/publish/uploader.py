"""Carrying out a plan, one edit at a time.

Every edit's summary names its suggestion, so the item's history tells whether it was ever saved.
That is how a lost reply or a killed run ends in neither a duplicate nor an edit war.
"""

import secrets
from contextlib import suppress
from datetime import datetime
from time import monotonic, sleep
from typing import NamedTuple

from bot.publish.plan import TOOL, Skip, Step, look_up, vet, with_citable_supports
from bot.wiki.account import Account
from bot.wiki.errors import ApiError
from bot.wiki.repository import Change, Repository
from core.errors import InputError
from core.suggestions.edits import ActionEdit, plan_edit
from core.suggestions.model import State, Suggestion
from core.suggestions.store import Decision, DecisionConflictError, Store

# Refusals that are about one item or value. Any other would meet the next edit too.
_PARTICULAR = {
    *("protectedpagetext", "cascadeprotected", "resource-protected"),
    *(
        "modification-failed",
        "patch-result-invalid-value",
        "spam-blacklisted-link",
        "spam-blacklist",
    ),
    *("no-such-entity", "unresolved-redirect", "resource-not-found", "redirected-item"),
}


class Saved(NamedTuple):
    """The edit that saved a suggestion, in this run or an earlier one."""

    revision: int
    user: str


class Failed(NamedTuple):
    """The wiki refused this one edit. The suggestion stays as it is."""

    why: str


class Uploader:
    """One EditGroups batch."""

    def __init__(
        self, store: Store, repository: Repository, account: Account, pause: float
    ) -> None:
        self.batch = secrets.token_hex(6)
        self._store, self._repository, self._account = store, repository, account
        self._pause, self._ready = pause, 0.0

    def carry_out(self, step: Step) -> Saved | Skip | Failed:
        """Save or skip a suggestion, and note that in the store. WikiError means stop."""
        try:
            return self._repository.client.patiently(lambda: self._attempt(step))
        except ApiError as error:
            if error.codes & _PARTICULAR:
                return Failed(str(error))
            raise

    def _attempt(self, planned: Step) -> Saved | Skip:
        if not planned.skip:
            sleep(max(0.0, self._ready - monotonic()))
        suggestion = self._store.get(planned.suggestion.id) or planned.suggestion
        if suggestion.state is not planned.suggestion.state:
            return Skip(suggestion.state, f"it became {suggestion.state} meanwhile")
        history = self._repository.history(suggestion.item)
        for change in reversed(history):
            if suggestion.id in change.summary:
                return self._accept(suggestion, Saved(change.id, change.user or TOOL))
        if planned.skip:
            return self._set_aside(planned.suggestion, planned.skip)
        return self._save(with_citable_supports(suggestion), history)

    def _save(self, suggestion: Suggestion, history: list[Change]) -> Saved | Skip:
        entities = look_up(self._repository, [suggestion], **self._account.safeguards)
        now, skip = vet(suggestion, entities)
        if skip := skip or self._overruled(now, history):
            return self._set_aside(now, skip)
        try:
            edit = plan_edit(now, entities[now.item], self.batch)
        except InputError as error:
            return self._set_aside(now, Skip(State.RETIRED, str(error)))
        if isinstance(edit, ActionEdit) and now.existing is None:
            edit.parameters["ignoreduplicatemainsnak"] = "1"
        self._ready = monotonic() + self._pause
        return self._accept(now, Saved(self._account.save(edit), self._account.name))

    def _overruled(self, suggestion: Suggestion, history: list[Change]) -> Skip | None:
        """Whether it may be a statement that an editor took away, unknown to the reviewer."""
        decisions = self._store.decisions.of(suggestion.id)
        approvals = [datetime.fromisoformat(d.time) for d in decisions if d.state is State.APPROVED]
        property_id = suggestion.statement.property
        for change in history:
            if suggestion.state is State.APPROVED and approvals and change.time < approvals[-1]:
                break
            if "wbremoveclaims" in change.summary and f":{property_id}]]" in change.summary:
                return Skip(State.PENDING, f"{change.user} has removed a {property_id} statement")
        return None

    def _accept(self, suggestion: Suggestion, saved: Saved) -> Saved:
        decision = Decision(suggestion.id, State.ACCEPTED, saved.user, revision=saved.revision)
        self._store.decisions.record(decision)
        return saved

    def _set_aside(self, suggestion: Suggestion, skip: Skip) -> Skip:
        self._store.queue.update(suggestion)
        if skip.state is not suggestion.state:
            with suppress(DecisionConflictError):
                decision = Decision(suggestion.id, skip.state, TOOL, skip.why)
                self._store.decisions.record(decision, expected=suggestion.state)
        return skip
