"""What a crawl has seen and what is left, on disk, so that the next run goes on from there."""

import sqlite3
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

MAX_ADDRESSES = 1_000_000
_MAX_TRIES = 3

SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS frontier (
        crawl TEXT, key TEXT, address TEXT, role INTEGER,
        state TEXT DEFAULT 'waiting', tries INTEGER DEFAULT 0,
        UNIQUE (crawl, key)
    );
    CREATE INDEX IF NOT EXISTS frontier_in_order ON frontier (crawl, state, tries, role);
"""


class Role(IntEnum):
    """Entries come first, so that a short crawl has something to show."""

    ENTRY = 0
    LIST = 1


class Stop(NamedTuple):
    """A page to visit. Addresses with one `key` are one page."""

    key: str
    address: str
    role: Role


class Frontier:
    """A page is `waiting`, `taken` by this run, or `done` once its findings are stored."""

    def __init__(self, connection: sqlite3.Connection, crawl: str) -> None:
        self._connection, self._crawl = connection, crawl
        self._run("UPDATE frontier SET state = 'waiting' WHERE crawl = ? AND state = 'taken'")
        self._size: int = self._run("SELECT count(*) FROM frontier WHERE crawl = ?").fetchone()[0]

    def add(self, stops: Iterable[Stop]) -> None:
        """Pages that were seen before are left as they are."""
        sql = "INSERT OR IGNORE INTO frontier (crawl, key, address, role) VALUES (?, ?, ?, ?)"
        with self._connection:
            for stop in stops:
                if self._size < MAX_ADDRESSES:
                    self._size += self._connection.execute(sql, (self._crawl, *stop)).rowcount

    def take(self) -> Stop | None:
        """The next page; those that failed before come last."""
        row = self._run(
            "SELECT key, address, role FROM frontier WHERE crawl = ? AND state = 'waiting'"
            " ORDER BY tries, role, rowid LIMIT 1"
        ).fetchone()
        if row is None:
            return None
        self._run("UPDATE frontier SET state = 'taken' WHERE crawl = ? AND key = ?", row[0])
        return Stop(row[0], row[1], Role(row[2]))

    def finish(self, stop: Stop) -> None:
        self._run("UPDATE frontier SET state = 'done' WHERE crawl = ? AND key = ?", stop.key)

    def postpone(self, stop: Stop) -> None:
        """Leave a page to the next run, a few times at most."""
        self._run(
            f"UPDATE frontier SET tries = tries + 1, state = iif(tries + 1 < {_MAX_TRIES},"
            " state, 'done') WHERE crawl = ? AND key = ?",
            stop.key,
        )

    def left(self) -> int:
        sql = "SELECT count(*) FROM frontier WHERE crawl = ? AND state != 'done'"
        return int(self._run(sql).fetchone()[0])

    def clear(self) -> None:
        self._run("DELETE FROM frontier WHERE crawl = ?")
        self._size = 0

    def _run(self, sql: str, *parameters: str) -> sqlite3.Cursor:
        with self._connection:
            return self._connection.execute(sql, (self._crawl, *parameters))
