"""Makes a page's rows again for the review server, once an editor has said what a table means."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from bot.run.reading import Job
from bot.web.fetcher import Fetcher
from bot.web.settings import WebSettings
from core.documents.model import Document
from core.kb import KnowledgeBase
from core.pipeline import glean
from core.readers import Guidance, by_family
from core.references.citing import SourceCiter
from core.references.tiers import Tiers
from core.suggestions.mappings import Confirmation, Original
from core.suggestions.model import Findings
from core.suggestions.provenance import PROJECT_ITEMS
from core.suggestions.thresholds import DEFAULT_FETCH_BUDGET
from core.wikibase import Entity

if TYPE_CHECKING:
    from bot.wiki.client import Client
    from bot.wiki.live import Live

_MAX_HITS = 10


@dataclass(frozen=True)
class Remaker:
    """See `gadget_api.knowledge.Knowledge`. It reads an index, or the wiki through a client."""

    source: "Path | Client"
    web: WebSettings
    tiers: Tiers

    def remake(self, tables: Sequence[Original], mappings: Sequence[Confirmation]) -> Findings:
        """An editor is waiting, so only saved and cached web pages are searched for sources."""
        page, threshold = tables[0].page, tables[0].min_confidence
        guidance = Guidance(("tables",), threshold, mappings=by_family(mappings))
        job = Job(guidance, replace(self.web, offline=True), self.tiers, DEFAULT_FETCH_BUDGET)
        with self._opened() as (kb, live), Fetcher(job.web) as fetcher:
            is_unlisted = page.site not in PROJECT_ITEMS
            project = live.project_item(page.site) if live and page.site and is_unlisted else None
            citer = SourceCiter(kb, job.library(fetcher), threshold, project)
            return glean(Document(page, [each.table for each in tables]), kb, guidance, citer)

    def entities(self, ids: Iterable[str]) -> dict[str, Entity]:
        with self._opened() as (kb, _):
            return kb.entities(ids)

    def search(self, text: str, kind: str, language: str) -> list[Entity]:
        with self._opened() as (kb, live):
            if live:
                asked = {"search": text, "language": language, "type": kind, "limit": _MAX_HITS}
                reply = live.client.read(live.repository.api, action="wbsearchentities", **asked)
                ids = [hit["id"] for hit in reply["search"]]
            elif kind == "item":
                ids = kb.named([text], language).get(text, [])
            else:
                ids = _properties_named(kb, text.casefold(), language)
            found = kb.entities(ids[:_MAX_HITS])
            return [found[key] for key in ids if key in found]

    @contextmanager
    def _opened(self) -> Iterator[tuple[KnowledgeBase, "Live | None"]]:
        """For each call, since a connection belongs to one thread."""
        with ExitStack() as stack:
            if isinstance(self.source, Path):
                yield stack.enter_context(KnowledgeBase.open(self.source)), None
            else:
                from bot.wiki.live import Live

                live = Live(self.source, stack)
                yield live.kb, live


def _properties_named(kb: KnowledgeBase, start: str, language: str) -> list[str]:
    """Those with a name that starts so, the shortest name first."""
    found = [
        (len(name), name != entity.label(language), key)
        for key, entity in kb.at_hand(kb.property_ids()).items()
        for name in [*entity.names(language), *entity.names("en")]
        if name.casefold().startswith(start)
    ]
    return list(dict.fromkeys(key for *_, key in sorted(found)))
