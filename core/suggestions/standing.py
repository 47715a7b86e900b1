"""Whether a stored suggestion still stands, given its entities as they are on the wiki now."""

from collections.abc import Mapping
from typing import NamedTuple

from core.suggestions.model import Outcome, Reason, Refusal, State, Suggestion, suggestion_id
from core.suggestions.outcome import recheck
from core.wikibase import Entity, EntityId

TOOL = "wikiglean"  # who made the decisions that no editor made


class Skip(NamedTuple):
    """Why a suggestion is not saved, and the state that this puts it in."""

    state: State
    why: str


class Step(NamedTuple):
    """A suggestion as it now stands; without a `skip`, it may be saved."""

    suggestion: Suggestion
    skip: Skip | None = None


def hold_against(suggestion: Suggestion, entities: Mapping[str, Entity]) -> Step:
    """It may go up only as what was reviewed, or less. Needs its item and its `named_items`."""
    for key in (suggestion.item, *named_items(suggestion)):
        if key not in entities:
            return Step(suggestion, Skip(State.RETIRED, f"{key} does not exist"))
        if entities[key].id != key:
            merged = f"{key} was merged into {entities[key].id}"
            return Step(suggestion, Skip(State.RETIRED, merged))
    now = recheck(suggestion, entities[suggestion.item])
    if isinstance(now, Refusal):
        return Step(suggestion, Skip(State.RETIRED, now.detail))
    if needs_another_review(suggestion, now):
        return Step(now, Skip(State.PENDING, "the item has changed, so it needs another review"))
    return Step(now)


def needs_another_review(reviewed: Suggestion, now: Suggestion) -> bool:
    """Whether it would now do something else, other than only add its reference."""
    return now.outcome is not Outcome.REFERENCE and effect(now) != effect(reviewed)


def is_on(item: Entity, suggestion: Suggestion) -> bool:
    """Whether the item has the statement, with the outside sources that we have for it."""
    now = recheck(suggestion, item)
    return isinstance(now, Refusal) and now.reason is Reason.KNOWN


def effect(suggestion: Suggestion) -> tuple[Outcome, str | None]:
    """What accepting would do, and to which of the item's statements."""
    existing = None if suggestion.outcome is Outcome.NEW else suggestion.existing
    return suggestion.outcome, suggestion_id(suggestion.item, existing) if existing else None


def named_items(suggestion: Suggestion) -> list[str]:
    """The items among its value and qualifiers."""
    statement = suggestion.statement
    values = [statement.value, *(snak.value for snak in statement.qualifiers)]
    return [value.id for value in values if isinstance(value, EntityId) and value.id[0] == "Q"]
