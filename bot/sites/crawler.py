"""The pages of a run's sites: so many at most, and from where the last run stopped."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from platformdirs import user_cache_path

from bot.run.sources import Failure
from bot.sites.description import Description
from bot.sites.frontier import SCHEMA, Frontier, Stop
from bot.sites.opening import SitePage
from bot.sites.sitemaps import MAX_BYTES, is_sitemap, read_sitemap
from bot.sites.sources import SiteSource
from bot.sites.web_pages import NotNowError, WebSite, fetch, site_page
from bot.web.fetcher import Fetcher
from bot.web.settings import WebSettings
from bot.wiki.settings import Settings, host
from core.errors import InputError, WikigleanError
from core.suggestions.model import Findings

if TYPE_CHECKING:
    from bot.sites.wikisource import Wikisource

T = TypeVar("T")

_FAILURES_IN_A_ROW = 5  # then the site is down, and its other pages are left for the next run

log = logging.getLogger(__name__)


@dataclass
class Crawler:
    """`purpose` names the store and the readers: a crawl for others starts from the beginning."""

    stack: ExitStack
    web: WebSettings
    wiki: Settings
    purpose: str
    max_pages: int
    restart: bool = False
    _frontiers: dict[str, Frontier] = field(default_factory=dict)
    _unsaved: dict[str | None, list[tuple[Frontier, Stop]]] = field(default_factory=dict)

    def pages(self, sources: Mapping[str, SiteSource]) -> Iterator[SitePage | Failure]:
        """The entries of each source, by the name that the user gave it."""
        for name, source in sources.items():
            try:
                yield from self._pages(name, source)
            except InputError as error:
                yield Failure(f"{name}: {error}", whole_source=not isinstance(source, str))
            except sqlite3.Error as error:
                message = f"{_path()} cannot be used ({error}); it may be deleted"
                raise WikigleanError(message) from error

    def track(self, results: Iterable[T]) -> Iterator[T]:
        """Pass results on to be stored. A page is done only once its findings have been."""
        for result in results:
            yield result
            if isinstance(result, Findings):
                self._finish(result.page.url)
        for url in list(self._unsaved):  # these failed, and would again
            self._finish(url)
        for name, frontier in self._frontiers.items():
            if left := frontier.left():
                log.warning("%s: %s pages are left; run it again to go on", name, f"{left:,}")
            else:
                frontier.clear()

    def _finish(self, url: str | None) -> None:
        for frontier, stop in self._unsaved.pop(url, ()):
            frontier.finish(stop)

    def _pages(self, name: str, source: SiteSource) -> Iterator[SitePage | Failure]:
        if isinstance(source, Description):
            api = source.wiki
            site = self._wikisource(api, source) if api else WebSite(self._fetcher, source)
            return self._crawl(name, source, site, site.start())
        plain = WebSite(self._fetcher, Description())
        if isinstance(source, Path):
            with source.open("rb") as file:
                sitemap = read_sitemap(file.read(MAX_BYTES + 1))
            return self._crawl(name, source.resolve(), plain, plain.listed(sitemap))
        if host(source).endswith(".wikisource.org"):
            return iter([self._wikisource(source).page_at(source)])
        copy = fetch(self._fetcher, source)
        if not is_sitemap(copy.content):
            return iter([site_page(copy, Description())])
        listed = plain.listed(read_sitemap(copy.content), copy.url)
        return self._crawl(name, source, plain, listed)

    def _crawl(
        self, name: str, source: SiteSource, site: "WebSite | Wikisource", start: Iterable[Stop]
    ) -> Iterator[SitePage | Failure]:
        frontier = self._frontiers[name] = Frontier(self._connection, f"{self.purpose} {source!r}")
        if self.restart:
            frontier.clear()
        frontier.add(start)
        visits = failures = 0
        while visits < self.max_pages and failures < _FAILURES_IN_A_ROW:
            if not (stop := frontier.take()):
                return
            visits += 1
            try:
                page, onward = site.visit(stop)
            except InputError as error:
                is_for_now = isinstance(error, NotNowError)
                failures = failures + 1 if is_for_now else 0
                (frontier.postpone if is_for_now else frontier.finish)(stop)
                yield Failure(f"{stop.address}: {error}")
                continue
            failures = 0
            frontier.add(onward)
            if page:
                self._unsaved.setdefault(page.page.url, []).append((frontier, stop))
                yield page
            else:
                frontier.finish(stop)

    def _wikisource(self, url: str, description: Description | None = None) -> "Wikisource":
        # pywikibot is slow to import, and most sites are no wikis.
        from bot.sites.wikisource import Wikisource, wikisource_api
        from bot.wiki.client import Client

        if self.web.offline:
            raise InputError("it is on a wiki, and --offline fetches no page")
        return Wikisource(
            Client(self.wiki), url if description else wikisource_api(url), description
        )

    @cached_property
    def _fetcher(self) -> Fetcher:
        return self.stack.enter_context(Fetcher(self.web))

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        connection = self.stack.enter_context(closing(sqlite3.connect(_path(), timeout=60)))
        connection.executescript(SCHEMA)
        return connection


def _path() -> Path:
    return user_cache_path("wikiglean", ensure_exists=True) / "crawls.sqlite"
