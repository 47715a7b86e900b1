"""Finding out which exported suggestions have reached the wiki."""

from collections.abc import Iterator
from contextlib import suppress

from bot.wiki.client import batches
from bot.wiki.repository import Repository
from core.suggestions.model import State, Suggestion
from core.suggestions.standing import TOOL, is_on
from core.suggestions.store import Decision, DecisionConflictError, Store


def find_exported(store: Store, repository: Repository) -> Iterator[tuple[Suggestion, bool]]:
    """Each suggestion that is awaited, and whether it has arrived. If so, it is now accepted."""
    awaited = store.exports.awaited()
    for ids in batches(list(awaited)):
        suggestions = list(filter(None, map(store.get, ids)))
        items = repository.entities(suggestion.item for suggestion in suggestions)
        for suggestion in suggestions:
            arrived = suggestion.item in items and is_on(items[suggestion.item], suggestion)
            if arrived:
                reason = f"found on the wiki after {awaited[suggestion.id]}"
                with suppress(DecisionConflictError):
                    decision = Decision(suggestion.id, State.ACCEPTED, TOOL, reason)
                    store.decisions.record(decision, expected=suggestion.state)
            yield suggestion, arrived
