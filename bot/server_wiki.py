"""The live wiki, in the shape that the review server asks for."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from bot.cite.on_demand import SourceFinder
from bot.web.settings import WebSettings
from bot.wiki.live import Live, connect
from bot.wiki.settings import WIKIDATA_API, Settings
from core.kb import KnowledgeBase
from core.references.tiers import Tiers
from core.wikibase import Entity
from gadget_api.wiki import Revision

_MAX_WAIT = 10  # seconds: an editor is waiting


@contextmanager
def server_wiki(settings: Settings, web: WebSettings, tiers: Tiers) -> Iterator["ServerWiki"]:
    """Nothing is sent until the server asks for something."""
    settings = replace(
        settings,
        wikibase_api=settings.wikibase_api or WIKIDATA_API,
        max_wait=min(settings.max_wait, _MAX_WAIT),
        interactive=True,
    )
    with connect(settings) as live:
        yield ServerWiki(live, SourceFinder(live.client, web, tiers))


class ServerWiki:
    """See `gadget_api.wiki.Wiki`."""

    def __init__(self, live: Live, finder: SourceFinder) -> None:
        self._live = live
        self.client = live.client
        self._repository = live.repository
        self.unsourced, self.find_source = finder.unsourced, finder.find_source

    def entities(self, item_id: str, others: Iterable[str]) -> dict[str, Entity]:
        # The item comes last, so that it is as fresh as can be.
        found = self._repository.entities(others, props="info")
        return found | self._repository.entities([item_id])

    def items(self, ids: Iterable[str]) -> dict[str, Entity]:
        return self._live.entities(ids)

    def summaries(self, item_id: str) -> dict[int, str]:
        return {change.id: change.summary for change in self._repository.history(item_id)}

    def revision(self, revision_id: int) -> Revision | None:
        found = self._repository.revision(revision_id)
        return Revision(*found) if found else None

    def labels(self, ids: Iterable[str], language: str) -> dict[str, str]:
        return self._live.labels(ids, language)

    @contextmanager
    def knowledge(self) -> Iterator[KnowledgeBase]:
        with ExitStack() as stack:
            yield Live(self._live.client, stack).kb

    def is_blocked(self, user: str) -> bool:
        asked = {"action": "query", "list": "users", "ususers": user, "usprop": "blockinfo"}
        users = self._repository.client.read(self._repository.api, **asked)["query"]["users"]
        return any("blockid" in found and not found.get("blockpartial") for found in users)
