"""Crawling a web site, through the fetcher."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urldefrag, urljoin

from bot.sites.description import Description, shipped_for
from bot.sites.frontier import Role, Stop
from bot.sites.opening import SitePage
from bot.sites.sitemaps import Sitemap, is_sitemap, read_sitemap
from bot.sites.sources import site_of_url
from bot.web.fetcher import Fetcher
from core.documents.html.tree import parse_html
from core.documents.model import Page
from core.documents.web import decode_page
from core.errors import InputError
from core.references.reading import read_copy
from core.references.web import Copy, Miss, Problem
from core.wikibase.sources import url_key

_FOR_NOW = (Problem.UNAVAILABLE, Problem.NOT_SAVED, Problem.NOT_PUBLIC)


class NotNowError(InputError):
    """A page that another run may get."""


@dataclass(frozen=True)
class WebSite:
    """Without `entries` in its description, the entries are whatever its sitemaps list."""

    fetcher: Fetcher
    description: Description

    def start(self) -> list[Stop]:
        urls = self.description.start
        return [self._stop(url) or Stop(url_key(url), url, Role.LIST) for url in urls]

    def visit(self, stop: Stop) -> tuple[SitePage | None, Iterable[Stop]]:
        """The page, if it is an entry, and where it leads. Raises InputError if it is of no use."""
        copy = fetch(self.fetcher, stop.address)
        if is_sitemap(copy.content):
            return None, self.listed(read_sitemap(copy.content), copy.url)
        page = site_page(copy, self.description) if stop.role is Role.ENTRY else None
        html = str(page.content) if page else _html(copy)
        links = _links(html, copy.url) if self.description.entries else ()
        return page, filter(None, map(self._stop, links))

    def listed(self, sitemap: Sitemap, origin: str | None = None) -> Iterator[Stop]:
        """A sitemap that was fetched may list only pages on the host of its `origin`."""
        for url in sitemap.urls:
            if origin and site_of_url(url) != site_of_url(origin):
                continue
            if sitemap.is_index or not self.description.entries:
                yield Stop(url_key(url), url, Role.LIST if sitemap.is_index else Role.ENTRY)
            elif stop := self._stop(url):
                yield stop

    def _stop(self, url: str) -> Stop | None:
        if self.description.is_entry(url):
            identifier = self.description.identifier_at(url)
            return Stop(str(identifier.value) if identifier else url_key(url), url, Role.ENTRY)
        return Stop(url_key(url), url, Role.LIST) if self.description.is_list(url) else None


def fetch(fetcher: Fetcher, url: str) -> Copy:
    """Raises InputError for a page that cannot be had."""
    copy = fetcher.fetch(url)
    if isinstance(copy, Miss):
        raise (NotNowError if copy.problem in _FOR_NOW else InputError)(copy.detail)
    return copy


def site_page(copy: Copy, description: Description) -> SitePage:
    """Raises InputError for a soft 404, a paywall and their like."""
    source = read_copy(copy)
    if isinstance(source, Miss):
        raise InputError(source.detail)
    web = source.page
    described = description if description.is_entry(web.url) else shipped_for(web.url)
    page = Page(web.title or source.url, web.language, url=source.url)
    return SitePage(page, "html", _html(copy), source=source, description=described)


def _html(copy: Copy) -> str:
    """Empty for a PDF or plain text."""
    if copy.content.startswith(b"%PDF-") or copy.content_type.startswith("text/plain"):
        return ""
    return decode_page(copy.content, copy.content_type)


def _links(html: str, url: str) -> Iterator[str]:
    root = parse_html(html)
    base = root.find(".//base[@href]")
    for link in root.iterfind(".//a[@href]"):
        with suppress(ValueError):
            own = url if base is None else urljoin(url, base.get("href"))
            yield urldefrag(urljoin(own, link.get("href", "").strip())).url
