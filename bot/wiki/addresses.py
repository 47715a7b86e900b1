"""From what a user types to a page on a wiki. Nothing here goes online."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from bot.wiki.settings import host
from core.errors import InputError

_LANGUAGE = re.compile(r"[a-z]{2,12}(-[a-z]{1,12})*")
_WIKIPEDIA_HOST = re.compile(r"(?:www\.)?([a-z-]+)(?:\.m)?\.wikipedia\.org")
_WITHOUT_SCHEME = re.compile(rf"(//)?{_WIKIPEDIA_HOST.pattern}/", re.IGNORECASE)
_PERMALINK = re.compile(r"Special:(?:Perma(?:nent)?Link|Diff(?:/\d+)?)/(\d+)", re.IGNORECASE)
_NOT_IN_A_TITLE = re.compile(r"[<>\[\]|{}\x00-\x1f\x7f\ufffd\ud800-\udfff]|(^|/)\.\.?(/|$)")
_MAX_TITLE_BYTES = 255


class Address(NamedTuple):
    """A page by its title or id, or one revision of it."""

    title: str | None = None
    revision: int | None = None
    page_id: int | None = None


def as_url(source: str) -> str | None:
    """The source as a full URL, or None if it is a title."""
    source = source.strip()
    if _WITHOUT_SCHEME.match(source):
        return f"https://{source.lstrip('/')}"
    return source if re.match("https?://", source, re.IGNORECASE) else None


def wikipedia_api(language: str) -> str:
    """The API of the Wikipedia in a language."""
    if not _LANGUAGE.fullmatch(language.lower()):
        raise InputError(f"{language!r} is not the language code of a Wikipedia")
    return f"https://{language.lower()}.wikipedia.org/w/api.php"


def wikipedia_api_of_url(url: str) -> str:
    """The API of the Wikipedia that a URL is on, mobile or not."""
    if not (match := _WIKIPEDIA_HOST.fullmatch(host(url))):
        raise InputError(f"{url} is not on Wikipedia; name its wiki's api.php with --wiki-api")
    return wikipedia_api(match[1])


def title_address(text: str) -> Address:
    """A title as typed or pasted: with underscores, percent-encoding or a section."""
    title = unquote(text.partition("#")[0]).replace("_", " ")
    title = " ".join(unicodedata.normalize("NFC", title).split())
    if permalink := _PERMALINK.fullmatch(title):
        return Address(revision=int(permalink[1]))
    if not is_title(title):
        raise InputError(f"{text!r} cannot be the title of a page")
    return Address(title)


def is_title(text: str) -> bool:
    """Whether MediaWiki allows it as one."""
    return not _NOT_IN_A_TITLE.search(text) and 0 < len(text.encode()) <= _MAX_TITLE_BYTES


def url_address(url: str, article_path: str) -> Address:
    """The page that a URL shows, on a wiki whose articles are at a path such as `/wiki/$1`."""
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    for name in ("diff", "oldid"):  # a diff shows its newer side
        if query.get(name, "").isdecimal() and int(query[name]):
            return Address(revision=int(query[name]))
    if query.get("curid", "").isdecimal():
        return Address(page_id=int(query["curid"]))
    if "title" in query:
        return title_address(query["title"])
    # The last form is a script variant, such as /zh-tw/Title.
    articles = re.escape(article_path.partition("$1")[0])
    if path := re.fullmatch(
        rf"(?:{articles}|.*?/index\.php/|/[a-z]{{2,3}}-[a-z]+/)(.+)", parts.path
    ):
        return title_address(path[1])
    raise InputError(f"{url} does not name a page")
