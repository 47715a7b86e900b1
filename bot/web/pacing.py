"""One request at a time to a host, with a pause between, whichever process is asking."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from bot.web.database import Database
from bot.web.errors import FetchError
from bot.web.settings import WebSettings
from core.references.web import Problem

_FIRST_BACKOFF = 5
_LONGEST_REST = 24 * 3600
_POLL = 0.05
_LEASE_MARGIN = 30  # a name lookup is not bound by the timeout

_TAKE = """
    INSERT INTO hosts (host, taken_until) VALUES (?1, ?2 + ?4)
    ON CONFLICT DO UPDATE SET taken_until = ?2 + ?4
    WHERE max(answered + ?3, taken_until, resting_until) <= ?2
    RETURNING 1
"""


def host_of(url: str) -> str:
    """The name that a URL is paced under."""
    return (urlsplit(url).hostname or "").removeprefix("www.")


class Pacer:
    """The state is on disk, so it also holds from one run to the next."""

    def __init__(self, database: Database, settings: WebSettings) -> None:
        self._database, self._settings = database, settings
        self._stopped = threading.Event()

    @contextmanager
    def turn(self, host: str, pause: float) -> Iterator[None]:
        """Wait until the host is free and has had its pause. A turn lapses if its holder dies."""
        lease = self._settings.timeout + _LEASE_MARGIN
        self.check_running()
        while not self._database.query(_TAKE, host, time.time(), pause, lease):
            self._wait(host, pause)
        try:
            yield
        finally:
            sql = "UPDATE hosts SET answered = ?, taken_until = 0 WHERE host = ?"
            self._database.query(sql, time.time(), host)

    def back_off(self, host: str, seconds: float | None = None) -> None:
        """Leave a host alone for as long as it asks, or else for longer with each failure."""
        sql = "UPDATE hosts SET failures = failures + 1 WHERE host = ? RETURNING failures"
        [(failures,)] = self._database.query(sql, host)
        rest = _FIRST_BACKOFF * 2 ** (failures - 1) if seconds is None else seconds
        sql = "UPDATE hosts SET resting_until = ? WHERE host = ?"
        self._database.query(sql, time.time() + min(rest, _LONGEST_REST), host)

    def recovered(self, host: str) -> None:
        self._database.query("UPDATE hosts SET failures = 0 WHERE host = ? AND failures", host)

    def stop(self) -> None:
        """End all waiting, and give no more turns."""
        self._stopped.set()

    def check_running(self) -> None:
        if self._stopped.is_set():
            raise FetchError(Problem.UNAVAILABLE, "the run has ended")

    def _wait(self, host: str, pause: float) -> None:
        sql = "SELECT max(answered + ?, resting_until) FROM hosts WHERE host = ?"
        wait = self._database.query(sql, pause, host)[0][0] - time.time()
        if wait > max(self._settings.max_wait, self._settings.host_pace):
            raise FetchError(Problem.UNAVAILABLE, f"{host} is left alone for {wait:.0f} s more")
        self._stopped.wait(wait if wait > 0 else _POLL)
        self.check_running()
