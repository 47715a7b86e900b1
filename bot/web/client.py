"""One page, by the rules: robots.txt, pacing, the cache, and redirects."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from urllib.parse import quote, urljoin

from cachetools import TTLCache
from msgspec.structs import replace
from protego import Protego
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from bot.web import transport
from bot.web.cache import Cache, Failed
from bot.web.errors import FetchError
from bot.web.guard import web_url
from bot.web.pacing import Pacer, host_of
from bot.web.settings import WebSettings
from bot.web.transport import AGENT, Reply
from core.references.web import Copy, Problem

MAX_REDIRECTS = 8
_HOUR = 3600
_ROBOTS_HOURS = 24  # as RFC 9309 asks
_ROBOTS_BYTES = 500 * 1024
_ROBOTS_KEPT = 256
_FAILURE_SECONDS = 600
_TRIES = 3
_PERMANENT, _TEMPORARY = {301, 308}, {302, 303, 307}
_BUSY = {429, 503}
_PROBLEMS = {
    401: Problem.PAYWALL,
    402: Problem.PAYWALL,
    404: Problem.DEAD,
    410: Problem.DEAD,
}
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_ASCII = "".join(map(chr, range(33, 127)))


class Client:
    """May be shared by threads. Failures are raised as FetchError."""

    def __init__(self, cache: Cache, pacer: Pacer, settings: WebSettings) -> None:
        self._cache, self._pacer, self._settings = cache, pacer, settings
        self._robots: TTLCache[str, Protego] = TTLCache(_ROBOTS_KEPT, _HOUR)
        self._robots_lock = threading.Lock()

    def page(self, asked: str) -> Copy:
        """The page at a URL; offline, its copy in the cache, however old."""
        step = self._cached if self._settings.offline else self._allowed
        reply, url, permanent_url = _follow(web_url(asked), step)
        if reply.status != 200:
            problem = _PROBLEMS.get(reply.status, Problem.REFUSED)
            raise FetchError(problem, f"the site answers {reply.status}")
        day = datetime.fromtimestamp(reply.time, UTC).date()
        content_type = reply.headers.get("content-type", "")
        return Copy(asked, url, permanent_url, reply.body, content_type, day)

    def robots(self, url: str) -> Protego:
        """A site's rules. A site that cannot say what they are is not fetched from."""
        address = urljoin(url, "/robots.txt")
        with self._robots_lock:
            rules = self._robots.get(address)
        if rules is None:
            reply, *_ = _follow(address, lambda hop: self._fresh(hop, _ROBOTS_HOURS, 0))
            rules = Protego.parse(reply.body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace"))
            with self._robots_lock:
                self._robots[address] = rules
        return rules

    def _cached(self, url: str) -> Reply:
        reply, _ = self._cache.get(url)
        if not reply:
            raise FetchError(Problem.NOT_SAVED, "there is no saved or cached copy")
        return reply

    def _allowed(self, url: str) -> Reply:
        rules = self.robots(url)
        if not rules.can_fetch(url, AGENT):
            raise FetchError(Problem.REFUSED, "robots.txt forbids it")
        return self._fresh(url, self._settings.max_age, rules.crawl_delay(AGENT) or 0)

    def _fresh(self, url: str, hours: float, delay: float) -> Reply:
        for _ in range(_TRIES):
            if reply := self._recent(url, hours):
                return reply
            with self._pacer.turn(host_of(url), max(self._settings.host_pace, delay)):
                # Another process may have fetched it while this one waited.
                reply = self._recent(url, hours) or self._request(url)
            if reply.status not in _BUSY:
                return reply
        raise FetchError(Problem.UNAVAILABLE, "the site is busy")

    def _recent(self, url: str, hours: float) -> Reply | None:
        reply, failed = self._cache.get(url)
        if failed and time.time() - failed.time < min(hours * _HOUR, _FAILURE_SECONDS):
            raise FetchError(failed.problem, failed.detail)
        return reply if reply and time.time() - reply.time < hours * _HOUR else None

    def _request(self, url: str) -> Reply:
        old, _ = self._cache.get(url)
        try:
            reply = self._ask(url, old)
        except FetchError as error:
            self._cache.put(url, old, Failed(error.problem, str(error), time.time()))
            raise
        if reply.status in _BUSY:
            self._pacer.back_off(host_of(url), _retry_after(reply))
        else:
            self._pacer.recovered(host_of(url))
            self._cache.put(url, reply)
        return reply

    def _ask(self, url: str, old: Reply | None) -> Reply:
        known = old.headers if old and old.status == 200 else {}
        conditions = {_VALIDATORS[name]: known[name] for name in _VALIDATORS if name in known}
        try:
            reply = transport.get(url, conditions, self._settings)
        except FetchError as error:
            if error.problem is Problem.UNAVAILABLE:
                self._pacer.back_off(host_of(url))
            raise
        if reply.status >= 500 and reply.status not in _BUSY:
            raise FetchError(Problem.UNAVAILABLE, f"the site answers {reply.status}")
        return replace(old, time=reply.time) if old and reply.status == 304 else reply


def _follow(url: str, step: Callable[[str], Reply]) -> tuple[Reply, str, str]:
    """The last reply, its URL, and the URL that the permanent redirects lead to."""
    permanent_url = url
    for _ in range(MAX_REDIRECTS + 1):
        reply = step(url)
        if reply.status not in _PERMANENT | _TEMPORARY or "location" not in reply.headers:
            return reply, url, permanent_url
        source, url = url, _target(url, reply.headers["location"])
        if reply.status in _PERMANENT and source == permanent_url:
            permanent_url = url
    raise FetchError(Problem.REFUSED, f"it redirects more than {MAX_REDIRECTS} times")


def _target(url: str, location: str) -> str:
    try:  # headers arrive as Latin-1, so this escapes the very bytes that were sent
        return web_url(urljoin(url, quote(location, _ASCII, "latin-1")))
    except ValueError as error:
        raise FetchError(Problem.DEAD, "it redirects to no valid URL") from error


def _retry_after(reply: Reply) -> float | None:
    try:
        return Retry().parse_retry_after(reply.headers.get("retry-after", ""))
    except (InvalidHeader, ValueError, OverflowError):
        return None
