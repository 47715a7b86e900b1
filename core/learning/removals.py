"""A statement of ours that editors have removed since counts as rejected."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from core.suggestions.model import Outcome, Reason, Refusal, State, Suggestion
from core.suggestions.outcome import recheck, same_valued
from core.suggestions.standing import TOOL, named_items
from core.suggestions.store import Decision, DecisionConflictError, Entry, Store
from core.suggestions.store.names import NOT_IN_SOURCE
from core.wikibase import Entity

REMOVED = "removed"
MAX_CHECKED = 5000
_BATCH = 50

Fetch = Callable[[Iterable[str]], Mapping[str, Entity]]


def note_removals(store: Store, fetch: Fetch) -> int:
    """Look for the latest accepted suggestions on their items, and say how many are gone."""
    entries, count = store.lessons.accepted(MAX_CHECKED), 0
    for start in range(0, len(entries), _BATCH):
        batch = entries[start : start + _BATCH]
        items = fetch({entry.suggestion.item for entry in batch})
        missing = [entry for entry in batch if _is_gone(entry, items.get(entry.suggestion.item))]
        named = fetch({key for entry in missing for key in named_items(entry.suggestion)})
        for entry in missing:
            # Bots replace a value that was merged or deleted, which is no verdict on the fact.
            if all(key in named and named[key].id == key for key in named_items(entry.suggestion)):
                with suppress(DecisionConflictError):
                    store.decisions.record(_rejection(entry), State.ACCEPTED)
                    count += 1
    return count


def _rejection(entry: Entry) -> Decision:
    """Where we added only a reference, another source may still be offered."""
    is_reference = entry.suggestion.outcome is Outcome.REFERENCE
    return Decision(entry.id, State.REJECTED, TOOL, NOT_IN_SOURCE if is_reference else REMOVED)


def _is_gone(entry: Entry, item: Entity | None) -> bool:
    """A deleted item, or one as a lagging replica shows it, tells nothing."""
    revision = entry.decision.revision if entry.decision else None
    if not item or (item.page.lastrevid or 0) < (revision or 0):
        return False
    return _lacks(item, entry.suggestion)


def _lacks(item: Entity, ours: Suggestion) -> bool:
    now = recheck(ours, item)
    if isinstance(now, Refusal):
        return now.reason is Reason.DEPRECATED
    if ours.outcome is Outcome.REFERENCE:
        return now.outcome is Outcome.REFERENCE  # the statement stays, without our source
    if ours.outcome is Outcome.REFINES:
        return now.outcome is not Outcome.REFERENCE
    # With other qualifiers or a vaguer value, it was corrected and not removed.
    is_there = now.outcome in (Outcome.REFERENCE, Outcome.REFINES)
    return not (is_there or same_valued(item, ours.statement))
