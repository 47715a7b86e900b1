"""How to reach the wikis. The command line imports this, so it stays light."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from core.errors import InputError, WikigleanError

WIKIDATA_API = "https://www.wikidata.org/w/api.php"
QUICKSTATEMENTS_API = "https://quickstatements.toolforge.org/api.php"

_CONTACT = re.compile(r"\S@\S|https?://\S|User:\S", re.IGNORECASE)
_SAFE_IN_A_HEADER = " @:/;,+=?&%#"


@dataclass(frozen=True)
class Settings:
    """With no API named, pages come from Wikipedia and items from Wikidata."""

    contact: str | None = None
    wiki_api: str | None = None
    wikibase_api: str | None = None
    pace: float = 0.3  # seconds between requests: Wikimedia allows 200 a minute
    max_wait: float = 300  # seconds that one request may spend waiting for a busy wiki
    max_age: float = 24  # hours that a cached item is trusted
    interactive: bool = False  # a person is waiting: no maxlag, and no rest after a slow reply

    def __post_init__(self) -> None:
        for api in filter(None, (self.wiki_api, self.wikibase_api)):
            if not re.fullmatch(r"https?://[^/?#\s@]+(/[^?#\s]*)?/api\.php", api):
                raise InputError(f"{api!r} is not an API URL, such as {WIKIDATA_API}")
            host(api)

    def header_contact(self) -> str:
        """The contact as it goes into the User-Agent. Without one, nothing may be sent."""
        contact = " ".join((self.contact or "").split())
        if not _CONTACT.search(contact):
            raise WikigleanError(
                "Wikimedia asks who runs a tool: give your email address, a URL or User:Name "
                "with --contact or WIKIGLEAN_CONTACT, or work --offline"
            )
        return quote(contact, _SAFE_IN_A_HEADER, errors="replace")


def host(url: str) -> str:
    """A URL's host name, in lower case."""
    try:
        return urlsplit(url).hostname or ""
    except ValueError as error:
        raise InputError(f"{url!r} is not a URL: {error}") from error
