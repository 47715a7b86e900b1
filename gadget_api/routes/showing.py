"""What the routes that answer with cards share."""

import re
from collections.abc import Sequence

from flask import request

from core.suggestions.store import Entry
from core.wikibase.json import Json
from gadget_api.cards import card, labelled_ids
from gadget_api.context import store, wiki
from gadget_api.exchange import ApiError

_LANGUAGE = re.compile(r"[a-z]{2,12}(-[a-z0-9]{1,12}){0,3}")


def language() -> str:
    code = request.args.get("lang", "").lower() or "en"
    if not _LANGUAGE.fullmatch(code):
        raise ApiError("bad-request", "`lang` is not a language code")
    return code


def cards(entries: Sequence[Entry]) -> list[Json]:
    """In the request's language, as far as that needs no word from the wiki."""
    code = language()
    labels = wiki().labels(labelled_ids(entry.suggestion for entry in entries), code)
    return [card(entry, code, labels) for entry in entries]


def card_of(suggestion_id: str) -> Json:
    return cards([find(suggestion_id)])[0]


def find(suggestion_id: str) -> Entry:
    if not (entry := store().queue.entry(suggestion_id)):
        raise ApiError("not-found", f"there is no suggestion {suggestion_id}")
    return entry
