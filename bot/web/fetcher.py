"""Many pages at once: every host has a queue of its own, so a slow one holds up no other."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import Self

from bot.web.cache import Cache
from bot.web.client import Client
from bot.web.database import Database, cache_path
from bot.web.errors import FetchError
from bot.web.guard import web_url
from bot.web.pacing import Pacer, host_of
from bot.web.saved import SavedPages
from bot.web.settings import WebSettings
from core.references.web import Copy, Miss, Problem

_GRACE = 1  # seconds


class Fetcher:
    """The web, as `core.references.web.Web`. Use it as a context manager."""

    def __init__(self, settings: WebSettings) -> None:
        self._settings = settings
        self._saved = SavedPages(settings.saved_pages) if settings.saved_pages else None
        self._database = Database(cache_path(settings))
        self._cache, self._pacer = Cache(self._database), Pacer(self._database, settings)
        self._client = Client(self._cache, self._pacer, settings)
        had_cache = self._database.path.exists()
        self._only_saved = settings.offline and not had_cache
        if had_cache and not settings.offline:
            self._cache.forget_old()
        self._lock = threading.Condition()
        self._workers = 0
        self._unserved: deque[str] = deque()  # hosts
        self._queues: dict[str, deque[str]] = {}
        self._under_way: dict[str, Future[Miss | None]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._pacer.stop()
        with self._lock:  # after Ctrl-C, a slow site is not waited for
            self._lock.wait_for(lambda: not self._workers, _GRACE if failure else None)
        self._database.close()

    @property
    def is_empty(self) -> bool:
        """Whether no page at all can be had."""
        return self._only_saved and not self._saved

    def can_try(self, url: str) -> bool:
        """False where asking is pointless: offline, and without a copy."""
        if not self._settings.offline or self._is_saved(url):
            return True
        try:
            return not self._only_saved and self._cache.has(web_url(url))
        except FetchError:
            return False

    def fetch(self, url: str) -> Copy | Miss:
        """One page."""
        if self._saved and url in self._saved:
            return self._saved.copy(url, self._settings.max_bytes)
        if self._only_saved:
            return Miss(url, Problem.NOT_SAVED, "there is no saved or cached copy")
        try:
            return self._client.page(url)
        except FetchError as error:
            return Miss(url, error.problem, str(error))

    def prefetch(self, urls: Iterable[str]) -> None:
        """Start filling the cache with pages that will be asked for soon."""
        for url in urls:
            self._start(url)

    def fetch_all(self, urls: Iterable[str]) -> Iterator[Copy | Miss]:
        """One answer for each distinct URL, in the order asked. Those not due yet wait on disk."""
        started = {url: self._start(url) for url in dict.fromkeys(urls)}
        for url, future in started.items():
            yield (future and future.result()) or self.fetch(url)

    def _is_saved(self, url: str) -> bool:
        return self._saved is not None and url in self._saved

    def _start(self, url: str) -> Future[Miss | None] | None:
        """None where there is nothing to wait for."""
        if self._settings.offline or self._is_saved(url):
            return None
        try:
            host = host_of(web_url(url))
        except FetchError:
            return None
        with self._lock:
            if url not in self._under_way:
                self._under_way[url] = Future()
                if host not in self._queues:
                    self._add_host(host)
                self._queues[host].append(url)
            return self._under_way[url]

    def _add_host(self, host: str) -> None:
        self._queues[host] = deque()
        self._unserved.append(host)
        if self._workers < self._settings.hosts_at_once:
            self._workers += 1
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while (host := self._next_host()) is not None:
            while url := self._next_url(host):
                self._serve(url)

    def _serve(self, url: str) -> None:
        future = self._under_way[url]
        try:
            answer = self.fetch(url)
            future.set_result(answer if isinstance(answer, Miss) else None)
        except BaseException as error:  # for the thread that waits to raise
            future.set_exception(error)
        with self._lock:
            del self._under_way[url]

    def _next_host(self) -> str | None:
        with self._lock:
            if self._unserved:
                return self._unserved.popleft()
            self._workers -= 1
            self._lock.notify_all()
            return None

    def _next_url(self, host: str) -> str | None:
        with self._lock:
            if self._queues[host]:
                return self._queues[host].popleft()
            del self._queues[host]
            return None
