"""A document, cut down to what recommending needs: its words, and the items that it is about."""

from collections import Counter
from collections.abc import Mapping
from math import log
from typing import NamedTuple
from unicodedata import normalize

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.linking.links import page_item, resolve_links
from core.related.mentions import count_mentions

MAX_CHARACTERS = 20_000  # of each article; the rest is not read
_LINKS = 60  # the first ones of a wiki page
_ITEMS = 12
_BESIDE_A_SUBJECT = 0.35


class Article(NamedTuple):
    """`items` gives each one's prominence, from 0 to 1."""

    id: str | int
    title: str
    text: str
    language: str = "en"
    items: Mapping[str, float] = {}


def read_article(
    key: str | int, title: str, document: Document, kb: KnowledgeBase | None
) -> Article:
    """A wiki page's items are its own and those that it links to; other text is searched."""
    page = document.page
    body = "\n".join(paragraph.content.text for paragraph in document.paragraphs)[:MAX_CHARACTERS]
    text = normalize("NFC", body if body.startswith(title) else f"{title}\n{body}")
    if not kb:
        return Article(key, title, text, page.language)
    counts = _count_links(kb, document, text) or count_mentions(kb, text, page)
    subject = page_item(kb, page)
    items = _prominence(counts, None if subject.problem else subject.item)
    return Article(key, title, text, page.language, items)


def _count_links(kb: KnowledgeBase, document: Document, text: str) -> Counter[str]:
    """A page links to a thing once, and from then on only names it."""
    anchors = {
        link: paragraph.content.text[link.start : link.end]
        for paragraph in document.paragraphs
        for link in paragraph.content.links
        if document.page.site and link.title and link.end > link.start
    }
    counts: Counter[str] = Counter()
    for link, linked in resolve_links(kb, document.page.site, list(anchors)[:_LINKS]).items():
        if linked.item and not linked.problem:
            counts[linked.item] = max(counts[linked.item], text.count(anchors[link]), 1)
    return counts


def _prominence(counts: Counter[str], subject: str | None) -> dict[str, float]:
    leading = [(item, count) for item, count in counts.most_common(_ITEMS) if item != subject]
    # What is named just once is not what a text is about, even if nothing else is named.
    scale = (_BESIDE_A_SUBJECT if subject else 1) / (1 + log(max([3, *counts.values()])))
    items = {item: scale * (1 + log(count)) for item, count in leading}
    return {subject: 1.0, **items} if subject else items
