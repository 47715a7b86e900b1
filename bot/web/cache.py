"""Replies on disk, by URL. Failures are kept too, so that a dead host is not tried per link."""

import time
import zlib

import msgspec

from bot.web.database import Database
from bot.web.transport import Reply
from core.references.web import Problem

_KEPT_SECONDS = 180 * 24 * 3600


class Failed(msgspec.Struct, frozen=True):
    """A request that got no usable reply."""

    problem: Problem
    detail: str
    time: float


class _Entry(msgspec.Struct):
    reply: Reply | None = None
    failed: Failed | None = None


class Cache:
    """The last reply for each URL, and the last failure if that came later."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, url: str) -> bool:
        return bool(self._database.query("SELECT 1 FROM replies WHERE url = ?", url))

    def get(self, url: str) -> tuple[Reply | None, Failed | None]:
        rows = self._database.query("SELECT reply FROM replies WHERE url = ?", url)
        if not rows:
            return None, None
        entry = msgspec.msgpack.decode(zlib.decompress(rows[0][0]), type=_Entry)
        return entry.reply, entry.failed

    def put(self, url: str, reply: Reply | None, failed: Failed | None = None) -> None:
        packed = zlib.compress(msgspec.msgpack.encode(_Entry(reply, failed)), level=1)
        self._database.query("REPLACE INTO replies VALUES (?, ?, ?)", url, time.time(), packed)

    def forget_old(self) -> None:
        self._database.query("DELETE FROM replies WHERE time < ?", time.time() - _KEPT_SECONDS)
