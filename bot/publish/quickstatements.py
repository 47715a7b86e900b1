"""Handing a batch to QuickStatements through its API. It then edits in the user's name."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import urljoin

from bot.wiki.client import Client, json_body
from bot.wiki.errors import BusyError, WikiError
from core.export import HeldBack, Report
from core.export.batch import commands
from core.suggestions.model import Outcome, State, Suggestion
from core.suggestions.standing import Skip, Step
from core.suggestions.store import Filters, Store
from core.wikibase.quickstatements import Command, v1_lines

_BATCH_NAME = "QuickStatements batch"


class Login(NamedTuple):
    """The token is on the user's own page in QuickStatements."""

    api: str
    user: str
    token: str


def not_handed_over(store: Store, suggestions: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """Without conflicts, and without those that an earlier batch may still be running."""
    awaited = store.exports.awaited()
    for suggestion in suggestions:
        is_running = awaited.get(suggestion.id, "").startswith(_BATCH_NAME)
        if not is_running and suggestion.outcome is not Outcome.CONFLICTS:
            yield suggestion


def spell(store: Store, plan: Sequence[Step]) -> tuple[list[Step], dict[str, Command]]:
    """The plan without what QuickStatements would merge or mangle, and the commands by id."""
    wanted = {step.suggestion.id: step.suggestion for step in plan if not step.skip}
    if not wanted:
        return list(plan), {}
    for suggestion in wanted.values():
        store.queue.update(
            suggestion
        )  # the commands are made from what the store knows of the item
    held: list[HeldBack] = []
    filters = Filters(items={each.item for each in wanted.values()}, states=[State.APPROVED])
    spelled = commands(store, filters, Report(held.append))
    found = {stored.id: command for stored, command in spelled if stored.id in wanted}
    skips = {each.suggestion.id: Skip(State.APPROVED, each.reason) for each in held}
    return [Step(each, skip or skips.get(each.id)) for each, skip in plan], found


def hand_over(store: Store, client: Client, login: Login, batch: dict[str, Command]) -> str:
    """Start a batch, remember what is in it, and give the address of its page."""
    data = "".join(f"{line}\n" for command in batch.values() for line in v1_lines(command))
    form = {"action": "import", "format": "v1", "data": data, "submit": 1, "batchname": "wikiglean"}
    try:
        response = client.send(
            "POST", login.api, data=form | {"username": login.user, "token": login.token}
        )
    except BusyError as error:  # not sent again: it may have started
        raise WikiError(f"{error}; look at your batches there before you try again") from error
    reply = json_body(response)
    if reply.get("status") != "OK" or not reply.get("batch_id"):
        raise WikiError(f"QuickStatements refused: {' '.join(str(reply.get('status')).split())}")
    store.exports.record(f"{_BATCH_NAME} {reply['batch_id']}", batch)
    return urljoin(login.api, f"./#/batch/{reply['batch_id']}")
