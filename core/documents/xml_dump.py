"""Stream a MediaWiki XML export in flat memory."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from lxml import etree
from msgspec import Struct

from core.compression import open_compressed
from core.documents.model import Page
from core.documents.titles import quote_title, read_fragment, wikipedia_page
from core.errors import InputError

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_REDIRECT_FRAGMENT = re.compile(r"[^\[]*\[\[[^\]#|]*#([^\]|]*)")
_ARTICLE_PATH = re.compile(r".*?(?:/wiki/|/index\.php/|\?title=)")


class DumpPage(Struct, frozen=True):
    """A page of an export, at the last revision that the export holds."""

    page: Page
    namespace: int
    id: int | None
    text: str
    redirect: str | None = None
    redirect_fragment: str | None = None


class _Wiki(Struct, frozen=True):
    language: str
    site: str | None = None
    article_path: str | None = None


def read_dump(
    path: Path, language: str = "en", advance: Callable[[int], object] | None = None
) -> Iterator[DumpPage]:
    """Every page of an export, compressed or not. `language` serves if its header has none.

    `advance` is told how many more bytes of the file have been read.
    """
    try:
        with open_compressed(path, advance) as stream:
            yield from _pages(stream, path, language)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is cut short or is not XML: {error.msg}") from error


def _pages(stream: IO[bytes], path: Path, language: str) -> Iterator[DumpPage]:
    tags = ("{*}mediawiki", "{*}siteinfo", "{*}page", "{*}revision")
    wiki = None
    for event, element in etree.iterparse(
        stream, events=("start", "end"), tag=tags, resolve_entities=False
    ):
        name = element.tag.rpartition("}")[2]
        if name == "mediawiki":
            wiki = wiki or _Wiki(element.get(_XML_LANG, language))
        elif wiki is None:
            break
        elif event == "start":
            continue
        elif name == "siteinfo":
            base = _ARTICLE_PATH.match(element.findtext("{*}base", ""))
            wiki = _Wiki(wiki.language, element.findtext("{*}dbname"), base and base[0])
        else:
            if name == "page":
                yield _page(element, wiki)
            # Earlier pages, and earlier revisions of this one, are no longer needed.
            for earlier in list(element.itersiblings(element.tag, preceding=True)):
                element.getparent().remove(earlier)
    if wiki is None:
        raise InputError(f"{path} is XML, but not a MediaWiki export")


def _page(element: etree._Element, wiki: _Wiki) -> DumpPage:
    title = element.findtext("{*}title", "")
    text = element.findtext("{*}revision/{*}text", "")
    usual = wikipedia_page(title, wiki.language)
    site = wiki.site or usual.site
    url = usual.url if site == usual.site else None
    page = Page(
        title,
        wiki.language,
        site,
        wiki.article_path + quote_title(title) if wiki.article_path else url,
        revision=_number(element.findtext("{*}revision/{*}id")) or None,
        timestamp=element.findtext("{*}revision/{*}timestamp") or None,
    )
    redirect = element.find("{*}redirect")
    fragment = _REDIRECT_FRAGMENT.match(text) if redirect is not None else None
    return DumpPage(
        page,
        namespace=_number(element.findtext("{*}ns")) or 0,
        id=_number(element.findtext("{*}id")),
        text=text,
        redirect=None if redirect is None else redirect.get("title", ""),
        redirect_fragment=read_fragment(fragment[1]) if fragment else None,
    )


def _number(text: str | None) -> int | None:
    return int(text) if text and text.strip().isdecimal() else None
