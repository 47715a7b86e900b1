"""Finding suggestions."""

from typing import Annotated, TypeVar

from flask import Blueprint, Response
from msgspec import Meta, Struct

from core.suggestions.model import Outcome, State
from core.suggestions.store import Filters
from core.suggestions.store.queue import Place
from gadget_api.context import store, wiki
from gadget_api.exchange import ApiError, Number, read_query, reply
from gadget_api.routes.showing import card_of, cards, language
from gadget_api.submission import ItemId, Probability

T = TypeVar("T")

MAX_PAGE = 200
MAX_SKIPPED = 200

blueprint = Blueprint("browsing", __name__)


class _Filtered(Struct):
    item: ItemId | None = None
    run: Number | None = None
    page: str | None = None
    group: str | None = None
    property: str | None = None
    source: str | None = None
    lot: str | None = None
    outcome: Outcome | None = None
    reader: str | None = None
    state: State = State.PENDING
    sourced: bool = False
    min_confidence: Probability = 0.0

    def filters(self) -> Filters:
        if self.group and not self.page:
            raise ApiError("bad-request", "`group` needs `page`")
        return Filters(
            items=_listed(self.item),
            properties=_listed(self.property and self.property.upper()),
            outcomes=_listed(self.outcome),
            states=[self.state],
            pages=_listed(self.page),
            readers=_listed(self.reader),
            runs=_listed(self.run),
            min_confidence=self.min_confidence,
            checked_only=self.sourced,
            sources=_listed(self.source),
            lots=_listed(self.lot),
            groups=[(self.page, self.group)] if self.page and self.group else [],
        )


class _Search(_Filtered):
    limit: Annotated[int, Meta(ge=1, le=MAX_PAGE)] = 20
    after: Annotated[str, Meta(pattern=r"^[0-9]{1,15}-[0-9]{1,15}$")] | None = None


class NextQuery(_Filtered):
    skip: str = ""

    def skipped(self) -> list[str]:
        items = self.skip.split(",")
        if len(items) > MAX_SKIPPED:
            raise ApiError("bad-request", f"`skip` may have at most {MAX_SKIPPED} items")
        return items


@blueprint.get("/items/<item:item>/suggestions")
def of_item(item: str) -> Response:
    return reply({"suggestions": cards(store().queue.of_item(item))})


@blueprint.get("/suggestions/<suggestion_id>")
def one(suggestion_id: str) -> Response:
    return reply(card_of(suggestion_id))


@blueprint.get("/suggestions")
def search() -> Response:
    query = read_query(_Search)
    after = Place(*map(int, query.after.split("-"))) if query.after else Place()
    entries, more = store().queue.page(query.filters(), query.limit, after)
    return reply({"suggestions": cards(entries), "next": more and f"{more.rank}-{more.key}"})


@blueprint.get("/next")
def next_item() -> Response:
    query = read_query(NextQuery)
    if not (first := store().queue.first_item(query.filters(), query.skipped())):
        return reply({"item": None})
    item, stored = first
    label = wiki().labels(language()).get(item) or stored or item
    return reply({"item": {"id": item, "label": label}})


def _listed(value: T | None) -> list[T]:
    return [] if value is None else [value]
