"""Goes through items, looking for sources or checking those that they have."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from bot.run.reading import Consulted, Result, attempt
from bot.run.sources import Failure
from core.kb import KnowledgeBase
from core.kb.cache import BATCH
from core.references.citing import SourceCiter
from core.references.existing import find_references, unsourced
from core.suggestions.model import Findings
from core.wikibase import Entity


def entities(ids: Sequence[str], kb: KnowledgeBase) -> Iterator[Entity | Failure]:
    """The items, looked up in batches."""
    place = "the wiki" if kb.is_live else "the index"
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        found = kb.entities(batch)
        yield from (found.get(key) or Failure(f"{place} has no {key}") for key in batch)


def cite_items(
    items: Iterable[Entity | Failure],
    citer: SourceCiter,
    properties: Collection[str],
    language: str,
) -> Iterator[Result]:
    """Each item's findings. With `properties`, only for statements that use those."""

    def cite(item: Entity) -> Findings:
        return find_references(item, unsourced(item, citer.kb, properties), citer, language)

    for item in items:
        yield item if isinstance(item, Failure) else attempt(item.id, partial(cite, item))
    yield Consulted(citer.library.consulted)
