"""What the engine needs of the web. `bot.web` supplies it."""

from collections.abc import Iterable, Iterator
from datetime import date
from enum import StrEnum
from typing import Protocol

from msgspec import Struct


class Problem(StrEnum):
    """Why a page is of no use."""

    DEAD = "dead"
    SOFT_404 = "soft-404"
    HOME_PAGE = "home-page"
    PARKED = "parked"
    PAYWALL = "paywall"
    REFUSED = "refused"  # by robots.txt or by the site
    UNAVAILABLE = "unavailable"  # for now
    NOT_PUBLIC = "not-public"
    UNREADABLE = "unreadable"
    NOT_SAVED = "not-saved"
    NOT_CITABLE = "not-citable"


class Copy(Struct, frozen=True):
    """A page as it was served."""

    asked: str
    url: str  # where the redirects ended
    permanent_url: str  # where the permanent ones ended: the address to cite
    content: bytes
    content_type: str
    day: date  # when the site gave or confirmed it, in UTC


class Miss(Struct, frozen=True):
    """A page that could not be had, or that supports nothing."""

    asked: str
    problem: Problem
    detail: str


class Web(Protocol):
    """Pages by their URL."""

    def can_try(self, url: str) -> bool:
        """False where asking is pointless: offline, and without a copy."""

    def prefetch(self, urls: Iterable[str]) -> None:
        """Start on pages that will be asked for soon."""

    def fetch_all(self, urls: Iterable[str]) -> Iterator[Copy | Miss]:
        """One answer for each distinct URL, in the order asked."""
