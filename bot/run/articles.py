"""An item's articles, for their footnotes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from core.documents import parse
from core.documents.model import Document, RawPage
from core.documents.titles import site_of
from core.errors import InputError
from core.wikibase import Entity

if TYPE_CHECKING:
    from bot.wiki.live import Live


def live_articles(live: "Live", languages: Sequence[str], item: Entity) -> Iterator[Document]:
    """Its articles in these languages, fetched one by one as they are wanted."""
    for language in languages:
        if sitelink := item.sitelinks.get(site_of(language)):
            with suppress(InputError):
                fetch = partial(live.page, sitelink.title, language)
                raw = live.kb.remember(f"article {language} {sitelink.title}", RawPage, fetch)
                if raw.page.site == site_of(language):  # --wiki-api names one wiki for all
                    yield _parsed_fully(parse(raw))


class FiledArticles:
    """The articles of some items, picked out of files in one pass."""

    def __init__(self, pages: Iterable[RawPage], items: Iterable[Entity]) -> None:
        wanted = {key for item in items for key in _sitelinks(item)}
        self._pages = {
            key: raw for raw in pages if (key := (raw.page.site, raw.page.title)) in wanted
        }

    def __call__(self, item: Entity) -> Iterator[Document]:
        for key in _sitelinks(item):
            if key in self._pages:
                with suppress(InputError):
                    yield _parsed_fully(parse(self._pages[key]))


def _sitelinks(item: Entity) -> list[tuple[str | None, str]]:
    return [(site, sitelink.title) for site, sitelink in item.sitelinks.items()]


def _parsed_fully(document: Document) -> Document:
    """A page past a limit should fail here, and not amid the search that it was to help."""
    for part in (document.templates, document.paragraphs, document.tables, document.sources):
        len(part)
    return document
