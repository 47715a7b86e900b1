"""The file that holds fetched pages and each host's pace, for every thread and process."""

import hashlib
import sqlite3
import threading
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from bot.web.settings import WebSettings
from core.errors import WikigleanError

_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS replies (url TEXT PRIMARY KEY, time REAL, reply BLOB);
    CREATE INDEX IF NOT EXISTS replies_by_time ON replies (time);
    CREATE TABLE IF NOT EXISTS hosts (
        host TEXT PRIMARY KEY,
        answered REAL DEFAULT 0,
        taken_until REAL DEFAULT 0,
        resting_until REAL DEFAULT 0,
        failures INTEGER DEFAULT 0
    );
"""
_LOCK_SECONDS = 60


def cache_path(settings: WebSettings) -> Path:
    """What was fetched with local hosts allowed is kept apart, so no other run can quote it."""
    hosts = " ".join(sorted(set(settings.allowed_hosts)))
    suffix = f"-{hashlib.sha256(hosts.encode()).hexdigest()[:16]}" if hosts else ""
    return user_cache_path("wikiglean") / f"web{suffix}.sqlite"


class Database:
    """Each statement is its own transaction. The file is made when it is first used."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            try:
                self._connection = self._connection or self._open()
                return self._connection.execute(sql, parameters).fetchall()
            except (sqlite3.Error, OSError) as error:
                message = f"the page cache {self.path} cannot be used ({error}); it may be deleted"
                raise WikigleanError(message) from error

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.executescript(_SCHEMA)
        return connection
