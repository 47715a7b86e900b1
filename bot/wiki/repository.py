"""Reading a Wikibase as it is at this moment."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from bot.wiki.client import Client, batches
from bot.wiki.errors import ApiError, WikiError
from bot.wiki.settings import host
from core.kb.cache import BATCH, Match
from core.wikibase import Entity, EntityId, String, Value
from core.wikibase.json import Json, entity_from_json

_ENTITY_ID = re.compile(r"[QP][1-9]\d{0,8}")  # one malformed id would fail its whole batch
_MAX_SEARCH_LENGTH = 250


class Revision(NamedTuple):
    """One edit of an item. As stored, its snaks have no `datatype`."""

    id: int
    user: str | None  # None where it is hidden
    summary: str
    before: Entity | None  # None for the edit that made the item
    after: Entity


class Change(NamedTuple):
    """A line in an item's history."""

    id: int
    user: str | None
    summary: str
    time: datetime


class Repository:
    """Nothing here is cached."""

    def __init__(self, client: Client, api: str) -> None:
        self.client = client
        self.api = api

    def entities(self, ids: Iterable[str], **parameters: Any) -> dict[str, Entity]:
        """The entities that exist, by the id asked. For a merged item, `entity.id` differs."""
        found: dict[str, Entity] = {}
        for batch in batches([key for key in dict.fromkeys(ids) if _ENTITY_ID.fullmatch(key)]):
            found |= self._get("ids", batch, **parameters)
        return found

    def entities_of_pages(self, site: str, titles: Sequence[str]) -> list[Entity]:
        """The items that have these sitelinks."""
        try:
            replies = [self._get("titles", batch, sites=site) for batch in batches(titles)]
        except ApiError as error:
            if "param-missing" not in error.codes:
                raise
            raise WikiError(f"{host(self.api)} has no sitelinks to a wiki called {site}") from error
        return [entity for reply in replies for entity in reply.values()]

    def _get(self, kind: str, keys: list[str], **parameters: Any) -> dict[str, Entity]:
        try:
            reply = self.client.read(self.api, action="wbgetentities", **{kind: keys}, **parameters)
        except ApiError as error:
            if "badvalue" not in error.codes:
                raise
            raise WikiError(f"{self.api} is not the API of a Wikibase") from error
        if "result" in reply.get("warnings", ()):  # too large, and cut off without an error
            if len(keys) == 1:
                raise WikiError(f"{keys[0]} is too large for the API of {host(self.api)}")
            first, second = keys[: len(keys) // 2], keys[len(keys) // 2 :]
            return self._get(kind, first, **parameters) | self._get(kind, second, **parameters)
        found = reply["entities"].items()
        return {key: entity_from_json(data) for key, data in found if "missing" not in data}

    def search(self, name: str, language: str) -> list[Match]:
        """Items with a label or alias that begins so. Nothing, where more may be left out."""
        if not 0 < len(name.strip()) <= _MAX_SEARCH_LENGTH:
            return []
        asked = {"search": name, "language": language, "type": "item", "limit": BATCH}
        reply = self.client.read(self.api, action="wbsearchentities", **asked)
        hits = [] if "search-continue" in reply else reply["search"]
        return [
            Match(hit["id"], hit["match"]["text"], hit["match"]["language"])
            for hit in hits
            if "language" in hit["match"]  # not a match by id
        ]

    def holders(self, property_id: str, value: Value) -> list[str]:
        """Items that have a statement, as far as CirrusSearch has indexed it."""
        match value:
            case EntityId(text) | String(text) if len(text) <= _MAX_SEARCH_LENGTH:
                quoted = re.sub(r'["\\]', r"\\\g<0>", text)
            case _:
                return []
        search = f'haswbstatement:"{property_id}={quoted}"'
        asked = {"list": "search", "srsearch": search, "srnamespace": "*", "srprop": ""}
        hits = self.client.read(self.api, action="query", **asked)["query"]["search"]
        ids = (hit["title"].rpartition(":")[2] for hit in hits)
        return [key for key in ids if _ENTITY_ID.fullmatch(key)]

    def history(self, item_id: str) -> list[Change]:
        """An item's latest 500 edits, newest first."""
        if not (item := self.entities([item_id], props="info").get(item_id)):
            return []
        asked = {"titles": item.page.title, "rvprop": "ids|user|comment|timestamp", "rvlimit": 500}
        query = self.client.read(self.api, action="query", prop="revisions", **asked)["query"]
        return [
            Change(
                e["revid"],
                e.get("user"),
                e.get("comment", ""),
                datetime.fromisoformat(e["timestamp"]),
            )
            for e in query["pages"][0].get("revisions", ())
        ]

    def revision(self, revision_id: int) -> Revision | None:
        """An edit of an item; None if there is no such edit, or a replica does not have it yet."""
        edit = self._revision(revision_id)
        if not (after := _content(edit)):
            return None
        before = _content(self._revision(edit["parentid"])) if edit["parentid"] else None
        return Revision(revision_id, edit.get("user"), edit.get("comment", ""), before, after)

    def _revision(self, revision_id: int) -> Json:
        asked = {"revids": revision_id, "rvprop": "ids|user|comment|content", "rvslots": "main"}
        query = self.client.read(self.api, action="query", prop="revisions", **asked)["query"]
        return next((edit for page in query.get("pages", ()) for edit in page["revisions"]), {})


def _content(revision: Json) -> Entity | None:
    slot = revision.get("slots", {}).get("main", {})
    if slot.get("contentmodel") != "wikibase-item" or "content" not in slot:
        return None
    data = msgspec.json.decode(slot["content"])
    return None if "redirect" in data else entity_from_json(data)
