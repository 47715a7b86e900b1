"""How a server is set up. The command line imports this, so it stays light."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from core.errors import InputError

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
MIN_TOKEN_LENGTH = 20

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_SITE = re.compile(r"https?://[a-z0-9.:\[\]-]+/?", re.IGNORECASE)


@dataclass(frozen=True)
class Settings:
    """With a `public_url` the server is shared, and needs the OAuth client and the token."""

    db: Path
    wiki_api: str
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    oauth_client: str | None = None
    oauth_url: str | None = None  # by default the wiki's own rest.php/oauth2/
    oauth_secret: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    behind_proxy: bool = False
    rate: int = 3000  # see gadget_api.rates

    def __post_init__(self) -> None:
        if self.token and len(self.token) < MIN_TOKEN_LENGTH:
            raise InputError(f"WIKIGLEAN_TOKEN must have at least {MIN_TOKEN_LENGTH} characters")
        needed = {
            "--public-url": self.public_url,
            "--oauth-client": self.oauth_client,
            "WIKIGLEAN_OAUTH_SECRET": self.oauth_secret,
            "WIKIGLEAN_TOKEN": self.token,
        }
        is_reachable = self.host not in LOOPBACK_NAMES or self.behind_proxy
        missing = [name for name, value in needed.items() if not value]
        if missing and (is_reachable or self.public_url or self.oauth_client):
            raise InputError(f"a server that others can reach needs {', '.join(missing)}")
        if self.public_url and not _is_safe_site(self.public_url):
            raise InputError("--public-url must be like https://tool.example.org, with no path")

    @property
    def shared(self) -> bool:
        return bool(self.public_url)

    @cached_property
    def public_origin(self) -> str | None:
        return _origin(self.public_url) if self.public_url else None

    @cached_property
    def wiki_origin(self) -> str:
        """The one other website that may call the API."""
        return _origin(self.wiki_api)

    @property
    def wiki_index(self) -> str:
        return urljoin(self.wiki_api, "index.php")


def _origin(url: str) -> str:
    """As a browser writes it."""
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(_DEFAULT_PORTS[parts.scheme])}"


def _is_safe_site(url: str) -> bool:
    """Logins travel in the clear only where they never leave the machine."""
    if not _SITE.fullmatch(url):
        return False
    return url.lower().startswith("https:") or _origin(url).split(":")[1] == "//localhost"
