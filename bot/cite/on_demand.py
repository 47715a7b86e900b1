"""Finding one statement's source while an editor waits."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial

from bot.run.articles import live_articles
from bot.web.fetcher import Fetcher
from bot.web.settings import WebSettings
from bot.wiki.client import Client
from bot.wiki.live import Live
from core.documents.titles import site_of
from core.errors import InputError
from core.references.citing import SourceCiter
from core.references.existing import find_references, unsourced
from core.references.shelf import Library
from core.references.tiers import Tiers
from core.suggestions.model import Findings
from core.suggestions.thresholds import DEFAULT_MIN_CONFIDENCE
from core.wikibase import Entity, Statement

_BUDGET = 24
_ARTICLES = 3
_LANGUAGES = ("en", "de", "fr", "es", "it", "ru", "ja")  # after the editor's own


@dataclass(frozen=True)
class SourceFinder:
    """Any thread may call it. The client is shared, so the wiki's pace is kept."""

    client: Client
    web: WebSettings
    tiers: Tiers

    def unsourced(self, item_id: str) -> list[Statement]:
        with self._opened(item_id) as (live, item):
            return unsourced(item, live.kb)

    def find_source(self, item_id: str, statement_id: str, language: str) -> Findings:
        with self._opened(item_id) as (live, item), Fetcher(self.web) as fetcher:
            if not (wanted := [s for s in unsourced(item, live.kb) if s.id == statement_id]):
                raise InputError("the statement has a source now, or is gone")
            codes = dict.fromkeys([language.partition("-")[0], *_LANGUAGES])
            languages = [code for code in codes if site_of(code) in item.sitelinks][:_ARTICLES]
            library = Library(fetcher, self.tiers, _BUDGET, partial(live_articles, live, languages))
            citer = SourceCiter(live.kb, library, DEFAULT_MIN_CONFIDENCE)
            return find_references(item, wanted, citer, language)

    @contextmanager
    def _opened(self, item_id: str) -> Iterator[tuple[Live, Entity]]:
        """The cache is opened for each call: it belongs to one thread, and ages on opening."""
        with ExitStack() as stack:
            live = Live(self.client, stack)
            if not (item := live.entities([item_id]).get(item_id)):
                raise InputError(f"the wiki has no {item_id}")
            yield live, item
