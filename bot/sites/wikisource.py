"""A work on Wikisource, read through the wiki's API."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from bot.sites.description import Description, shipped
from bot.sites.frontier import Role, Stop
from bot.sites.opening import SitePage, wikisource_page
from bot.wiki.addresses import Address, url_address
from bot.wiki.client import Client
from bot.wiki.pages import Site, describe_site, fetch_page
from bot.wiki.settings import host

_TITLES_AT_ONCE = 500


def wikisource_api(url: str) -> str:
    """The API of the Wikisource that a URL is on, mobile or not."""
    return f"https://{host(url).replace('.m.', '.')}/w/api.php"


@dataclass(frozen=True)
class Wikisource:
    """An entry's address is its title, and a list's the title that the list goes on from."""

    client: Client
    api: str
    description: Description | None = None

    def start(self) -> list[Stop]:
        return [Stop("|", "", Role.LIST)]

    def visit(self, stop: Stop) -> tuple[SitePage | None, Iterable[Stop]]:
        """An article, or the next titles. Raises InputError for an article that is gone."""
        if stop.role is Role.LIST:
            return None, list(self._titles(stop.address))
        return self._page(Address(stop.address)), ()

    def page_at(self, url: str) -> SitePage:
        return self._page(url_address(url, self._site.article_path))

    @cached_property
    def _site(self) -> Site:
        return describe_site(self.client, self.api)

    def _titles(self, first: str) -> Iterator[Stop]:
        reply = self.client.read(
            self.api,
            action="query",
            list="allpages",
            apprefix=self.description.prefix if self.description else "",
            apfilterredir="nonredirects",
            aplimit=_TITLES_AT_ONCE,
            apcontinue=first or None,
        )
        for page in reply["query"]["allpages"]:
            yield Stop(page["title"], page["title"], Role.ENTRY)
        if following := reply.get("continue", {}).get("apcontinue"):
            yield Stop(f"|{following}", following, Role.LIST)  # no title has a bar

    def _page(self, address: Address) -> SitePage:
        raw = fetch_page(self.client, self._site, address)
        title = raw.page.title
        asked = {"titles": title, "prop": "pageprops", "ppprop": "wikibase_item"}
        (page,) = self.client.read(self.api, action="query", **asked)["query"]["pages"]
        works = (d for d in shipped().values() if d.wiki == self.api and title.startswith(d.prefix))
        description = self.description or next(works, Description())
        item = page.get("pageprops", {}).get("wikibase_item")
        return wikisource_page(raw, datetime.now(UTC).date(), description, item)
