"""Which suggestions may go up, and what each would do to its item as it is now."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from msgspec import structs

from bot.wiki.repository import Repository
from core.kb.cache import BATCH
from core.suggestions.model import Outcome, Reason, Refusal, State, Suggestion, suggestion_id
from core.suggestions.outcome import recheck
from core.suggestions.store import Filters, Store
from core.wikibase import Entity, EntityId

TOOL = "wikiglean"  # who made the decisions that no editor made


class Skip(NamedTuple):
    """Why a suggestion is not saved, and the state that this puts it in."""

    state: State
    why: str


class Step(NamedTuple):
    """A suggestion as it now stands; without a `skip`, it is to be saved."""

    suggestion: Suggestion
    skip: Skip | None = None


def publishable(store: Store, filters: Filters, unreviewed: bool) -> Iterator[Suggestion]:
    """The approved suggestions and then, if asked, those that a bot may save unreviewed."""
    yield from store.search(replace(filters, states=[State.APPROVED], min_confidence=0))
    if unreviewed:
        for found in store.search(replace(filters, states=[State.PENDING], sourced_only=True)):
            is_safe = found.is_checked and found.constraints_checked
            if is_safe and found.outcome is not Outcome.CONFLICTS:
                yield with_citable_supports(found)


def with_citable_supports(suggestion: Suggestion) -> Suggestion:
    """Where no editor has vouched for the references, only the checked ones are cited."""
    if suggestion.state is State.APPROVED:
        return suggestion
    return structs.replace(suggestion, supports=tuple(s for s in suggestion.supports if s.checked))


def make_plan(
    repository: Repository | None, suggestions: Iterable[Suggestion], limit: int
) -> list[Step]:
    """Steps for up to `limit` edits. With no repository, the store's word is taken."""
    if repository is None:
        return list(map(Step, islice(suggestions, limit)))
    steps: list[Step] = []
    rest = iter(suggestions)
    while batch := list(islice(rest, min(BATCH, limit))):
        entities = look_up(repository, batch)
        steps += (vet(suggestion, entities) for suggestion in batch)
        limit -= sum(not step.skip for step in steps[-len(batch) :])
    return steps


def look_up(
    repository: Repository, suggestions: Sequence[Suggestion], **parameters: Any
) -> dict[str, Entity]:
    """What `vet` needs. The items are read last, so that they are as fresh as can be."""
    values = repository.entities(
        (key for each in suggestions for key in _named(each)), props="info"
    )
    return values | repository.entities((each.item for each in suggestions), **parameters)


def vet(suggestion: Suggestion, entities: Mapping[str, Entity]) -> Step:
    """Hold a suggestion against the live item. It goes up only as what was reviewed, or less."""
    for key in (suggestion.item, *_named(suggestion)):
        if key not in entities:
            return Step(suggestion, Skip(State.RETIRED, f"{key} does not exist"))
        if entities[key].id != key:
            return Step(
                suggestion, Skip(State.RETIRED, f"{key} was merged into {entities[key].id}")
            )
    now = recheck(suggestion, entities[suggestion.item])
    if isinstance(now, Refusal):
        return Step(suggestion, Skip(State.RETIRED, now.detail))
    if now.outcome is not Outcome.REFERENCE and _effect(now) != _effect(suggestion):
        return Step(now, Skip(State.PENDING, "the item has changed, so it needs another review"))
    return Step(now)


def is_on(item: Entity, suggestion: Suggestion) -> bool:
    """Whether the item has the statement, with the outside sources that we have for it."""
    now = recheck(suggestion, item)
    return isinstance(now, Refusal) and now.reason is Reason.KNOWN


def _effect(suggestion: Suggestion) -> tuple[Outcome, str | None]:
    existing = None if suggestion.outcome is Outcome.NEW else suggestion.existing
    return suggestion.outcome, suggestion_id(suggestion.item, existing) if existing else None


def _named(suggestion: Suggestion) -> list[str]:
    statement = suggestion.statement
    values = [statement.value, *(snak.value for snak in statement.qualifiers)]
    return [value.id for value in values if isinstance(value, EntityId) and value.id[0] == "Q"]
