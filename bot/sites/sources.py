"""Which of a run's sources are sites."""

from pathlib import Path

from bot.sites.description import Description, load_description, shipped
from bot.sites.sitemaps import is_sitemap_file
from bot.wiki.addresses import as_url
from bot.wiki.settings import host
from core.errors import InputError
from core.wikibase.sources import url_key

SHIPPED = "site:"

SiteSource = Description | Path | str  # a described site, a sitemap file or a URL


def site_source(name: str, wiki_api: str | None) -> SiteSource | None:
    """None for a title, a URL on Wikipedia or on the wiki at `wiki_api`, and a file of pages."""
    if url := as_url(name):
        is_named_wiki = site_of_url(url) == site_of_url(wiki_api or "")
        return None if is_named_wiki or host(url).endswith(".wikipedia.org") else url
    if name.startswith(SHIPPED):
        return _crawlable(name, _shipped(name.removeprefix(SHIPPED)))
    if name.lower().endswith(".toml"):
        return _crawlable(name, load_description(Path(name)))
    return Path(name) if is_sitemap_file(Path(name)) else None


def site_of_url(url: str) -> str:
    """Its host and port, without `www.`."""
    return url_key(url).partition("/")[0]


def _shipped(name: str) -> Description:
    if name not in shipped():
        raise InputError(f"no site is called {name!r}; choose from {', '.join(shipped())}")
    return shipped()[name]


def _crawlable(name: str, description: Description) -> Description:
    if not (description.start or description.wiki):
        raise InputError(f"{name}: there is no `start` page to crawl from; give an entry's URL")
    return description
