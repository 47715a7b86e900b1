"""Sitemaps and their indexes, packed or not."""

import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from core.errors import InputError, LimitError

MAX_BYTES = 52_428_800  # unpacked, as the sitemap protocol has it
_OPENING = re.compile(rb"<(\w+:)?(urlset|sitemapindex)[\s>]")
_HEAD_BYTES = 4096
_GZIP = 31


class Sitemap(NamedTuple):
    """The URLs of pages or, in an index, of other sitemaps."""

    urls: list[str]
    is_index: bool


def is_sitemap(content: bytes) -> bool:
    """By its first bytes, since a sitemap may have any name."""
    with suppress(InputError):
        return bool(_OPENING.search(_unpacked(content, _HEAD_BYTES)))
    return False


def is_sitemap_file(path: Path) -> bool:
    """Tells a sitemap from a wiki's XML dump."""
    with suppress(OSError), path.open("rb") as file:
        return ".xml" in path.name.lower() and is_sitemap(file.read(_HEAD_BYTES))
    return False


def read_sitemap(content: bytes) -> Sitemap:
    """Raises InputError for one that is damaged, and LimitError for one too large."""
    text = _unpacked(content, MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise LimitError(f"the sitemap has more than {MAX_BYTES:,} bytes")
    try:
        root = etree.fromstring(text.lstrip(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise InputError(f"the sitemap is damaged: {error.msg}") from error
    urls = [(loc.text or "").strip() for loc in root.iterfind("*/{*}loc")]
    return Sitemap(list(filter(None, urls)), etree.QName(root).localname == "sitemapindex")


def _unpacked(content: bytes, limit: int) -> bytes:
    if not content.startswith(b"\x1f\x8b"):
        return content[:limit]
    try:
        return zlib.decompressobj(_GZIP).decompress(content, limit)
    except zlib.error as error:
        raise InputError(f"the sitemap cannot be unpacked: {error}") from error
