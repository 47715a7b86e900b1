"""What the routes that answer with cards share."""

import re
from collections.abc import Sequence
from functools import lru_cache

from flask import request
from msgspec import Raw
from msgspec.json import encode

from core.suggestions.store import Entry
from core.suggestions.store.entries import REMEMBERED
from gadget_api.cards import card, labelled_ids
from gadget_api.context import store, wiki
from gadget_api.exchange import ApiError

_LANGUAGE = re.compile(r"[a-z]{2,12}(-[a-z0-9]{1,12}){0,3}")


def language() -> str:
    code = request.args.get("lang", "").lower() or "en"
    if not _LANGUAGE.fullmatch(code):
        raise ApiError("bad-request", "`lang` is not a language code")
    return code


def cards(entries: Sequence[Entry]) -> list[Raw]:
    """In the request's language, as far as that needs no word from the wiki."""
    code = language()
    known = wiki().labels(code)
    return [_encoded(entry, code, tuple(map(known.get, _named(entry)))) for entry in entries]


@lru_cache(REMEMBERED)
def _named(entry: Entry) -> tuple[str, ...]:
    return tuple(labelled_ids(entry))


@lru_cache(REMEMBERED)
def _encoded(entry: Entry, code: str, labels: tuple[str | None, ...]) -> Raw:
    known = {key: label for key, label in zip(_named(entry), labels, strict=True) if label}
    return Raw(encode(card(entry, code, known)))


def card_of(suggestion_id: str) -> Raw:
    return cards([find(suggestion_id)])[0]


def find(suggestion_id: str) -> Entry:
    if not (entry := store().queue.entry(suggestion_id)):
        raise ApiError("not-found", f"there is no suggestion {suggestion_id}")
    return entry
