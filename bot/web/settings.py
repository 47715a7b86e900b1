"""How pages are fetched. The command line imports this, so it stays light."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class WebSettings:
    """Plain values, so that worker processes can be given them."""

    offline: bool = False  # use only saved and cached pages
    contact: str | None = None  # for the User-Agent, fit for a header
    allowed_hosts: tuple[str, ...] = ()  # NAME or NAME:PORT, fetched although not public
    saved_pages: Path | None = None
    host_pace: float = 1  # seconds between a host's reply and the next request to it
    max_wait: float = 30  # seconds to wait for a host that asks for a pause
    timeout: float = 30  # seconds for one request, from connecting to the last byte
    max_bytes: int = 10_000_000  # of a page, both as sent and unpacked
    max_age: float = 7 * 24  # hours before a cached page is asked for again
    hosts_at_once: int = 64
