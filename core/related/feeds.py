"""The articles in an RSS or Atom feed."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import feedparser

from core.compression import inner_suffix, open_compressed
from core.documents import limits
from core.documents.model import Document, Page, Paragraph, Text
from core.documents.web import read_web_page
from core.errors import InputError

_SUFFIXES = (".rss", ".atom", ".rdf")
_ROOT = re.compile(rb"<(rss|feed|rdf:RDF)[\s>]")
_HEAD_BYTES = 1000


def is_feed(path: Path) -> bool:
    """By its suffix or, since a feed is often saved as .xml or with none, by how it starts."""
    suffix = inner_suffix(path)
    if suffix not in ("", ".xml"):
        return suffix in _SUFFIXES
    with open_compressed(path) as stream:
        return bool(_ROOT.search(stream.read(_HEAD_BYTES)))


def read_feed(path: Path, language: str) -> Iterator[tuple[str, Document]]:
    """Each entry's id, and the text that the feed itself gives. No link is followed."""
    with open_compressed(path) as stream:
        content = stream.read(limits.FILE_BYTES + 1)
    limits.check(len(content), limits.FILE_BYTES, f"bytes in {path}")
    feed = feedparser.parse(BytesIO(content), sanitize_html=False, resolve_relative_uris=False)
    if not feed.entries:
        raise InputError(f"{path} is not an RSS or Atom feed with entries")
    language = (feed.feed.get("language") or language).partition("-")[0].lower()
    for number, entry in enumerate(feed.entries, 1):
        title = " ".join(_lines(entry.get("title_detail")))
        body = _lines((entry.get("content") or [entry.get("summary_detail")])[0])
        paragraphs = [Paragraph(Text(line)) for line in body]
        key = entry.get("id") or entry.get("link") or f"{path.name}#{number}"
        yield key, Document(Page(title, language), paragraphs=paragraphs)


def _lines(part: Any) -> list[str]:
    if not (part and part.value.strip()):
        return []
    return [block.text for block in read_web_page(part.value, content_type=part.type).blocks]
