"""How the server sees the wiki: it only reads, through an object that it is handed."""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple, Protocol, TypeVar

from cachetools import LRUCache, TTLCache

from core.errors import WikigleanError
from core.kb import KnowledgeBase
from core.kb.memo import Memo
from core.suggestions.model import Findings
from core.wikibase import Entity, Statement
from gadget_api.exchange import ApiError

T = TypeVar("T")

# Fewer than the server's threads, so that a stalled wiki leaves some for the rest.
MAX_WAITING = 24

_BLOCK_SECONDS = 60
_LABEL_SECONDS = 3600
_LABELS_A_LANGUAGE = 10_000


class Revision(NamedTuple):
    """One edit of an item. As stored, its snaks have no `datatype`."""

    id: int
    user: str | None  # None where it is hidden
    summary: str
    before: Entity | None
    after: Entity


class Wiki(Protocol):
    """Reads that are never cached. Any thread may call them; a failure is a WikigleanError."""

    def entities(self, item_id: str, others: Iterable[str]) -> dict[str, Entity]:
        """An item in full, and of others just their present ids; by the id asked, if they exist."""

    def items(self, ids: Iterable[str]) -> dict[str, Entity]:
        """Several in full, by the id asked."""

    def summaries(self, item_id: str) -> dict[int, str]:
        """The summaries of an item's latest edits, by revision."""

    def revision(self, revision_id: int) -> Revision | None: ...

    def labels(self, ids: Iterable[str], language: str) -> dict[str, str]: ...

    def is_blocked(self, user: str) -> bool: ...

    def knowledge(self) -> AbstractContextManager[KnowledgeBase]:
        """The one exception: the wiki through a cache, for the calling thread alone."""

    def unsourced(self, item_id: str) -> list[Statement]:
        """An item's statements that a source may be looked for."""

    def find_source(self, item_id: str, statement_id: str, language: str) -> Findings:
        """Look on the web for the source of one of those. It may take a minute."""


class WikiReader:
    """A wiki, or the reason why there is none, and what is worth remembering of it."""

    def __init__(self, wiki: Wiki | str) -> None:
        self._wiki = wiki
        self.offline = wiki if isinstance(wiki, str) else None
        self._waiting = threading.Semaphore(MAX_WAITING)
        self._lock = threading.Lock()
        self._labels: TTLCache[str, Memo[str]] = TTLCache(30, _LABEL_SECONDS)
        self._blocks: TTLCache[str, bool] = TTLCache(10_000, _BLOCK_SECONDS)
        self._summaries: LRUCache[tuple[str, int | None], dict[int, str]] = LRUCache(100)

    def read(self, ask: Callable[[Wiki], T]) -> T:
        """Ask the wiki something, or fail the request with the cause."""
        if isinstance(self._wiki, str):
            raise ApiError("offline", self._wiki)
        if not self._waiting.acquire(blocking=False):
            raise ApiError("wiki-failed", "too many requests are waiting for the wiki")
        try:
            return ask(self._wiki)
        except WikigleanError as error:
            raise ApiError("wiki-failed", str(error)) from error
        finally:
            self._waiting.release()

    def revision(self, revision_id: int) -> Revision | None:
        return self.read(lambda wiki: wiki.revision(revision_id))

    def summaries(self, item: Entity) -> dict[int, str]:
        """The summaries of the edits that led to this revision of an item."""
        key = (item.id, item.page.lastrevid)
        with self._lock:
            known = self._summaries.get(key, {})
        if item.page.lastrevid not in known:  # also when a replica lagged the last time
            known = self.read(lambda wiki: wiki.summaries(item.id))
            with self._lock:
                self._summaries[key] = known
        return known

    def is_blocked(self, user: str) -> bool:
        """As of the last minute. Without a wiki, there is only the check at login."""
        with self._lock:
            blocked = self._blocks.get(user)
        if blocked is None and not self.offline:
            blocked = self.read(lambda wiki: wiki.is_blocked(user))
            with self._lock:
                self._blocks[user] = blocked
        return bool(blocked)

    def fetch_labels(self, ids: Iterable[str], language: str) -> None:
        """Have `labels` know these. If the wiki fails, the stored labels will do."""
        with self._lock:
            known = self._labels.setdefault(language, Memo(_LABELS_A_LANGUAGE))
        if missing := [key for key in dict.fromkeys(ids) if key not in known]:
            with suppress(ApiError):
                for key, label in self.read(lambda wiki: wiki.labels(missing, language)).items():
                    known.keep(key, label, 1)

    def labels(self, language: str) -> Mapping[str, str]:
        """Those that were fetched in the last hour or less."""
        with self._lock:
            return self._labels.get(language) or {}
