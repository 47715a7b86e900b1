"""Reads pages against an index on every core, or against the live wiki on one."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from bot.run.sources import Failure, Sources
from core.documents import parse
from core.documents.model import RawPage
from core.errors import InputError, WikigleanError
from core.kb import KnowledgeBase
from core.parallel import parallel_map
from core.pipeline import Citer, glean
from core.readers import Guidance
from core.suggestions.model import Findings
from core.suggestions.provenance import PROJECT_ITEMS, cite_page

if TYPE_CHECKING:
    from bot.wiki.live import Live

Result = Findings | Failure

# Enough work to be worth sending to another process; a smaller input starts none.
_BATCH_CHARACTERS = 2_000_000
_TABLE_CHARACTERS = 20_000  # what a table that is parsed already counts as


def read_with_index(
    pages: Iterable[RawPage | Failure], index: Path, guidance: Guidance, workers: int | None = None
) -> Iterator[Result]:
    """Each page's findings, in order."""
    KnowledgeBase.open(index).close()  # a bad index should stop the run, not fail each page
    _open_index.cache_clear()  # the file may have been built again since this process read it
    read_batch = partial(_read_batch, index, guidance)
    return chain.from_iterable(parallel_map(read_batch, _batches(pages), workers))


def read_live(
    pages: Iterable[RawPage | Failure], live: "Live", guidance: Guidance
) -> Iterator[Result]:
    """Each page's findings against the items as they are now."""
    for raw in pages:
        site = None if isinstance(raw, Failure) else raw.page.site
        project = live.project_item(site) if site and site not in PROJECT_ITEMS else None
        yield _read_page(raw, live.kb, guidance, partial(cite_page, project_item=project))


def all_pages(sources: Sources, live: "Live") -> Iterator[RawPage | Failure]:
    """The pages in the files, and then those on the wiki."""

    def fetch(name: str) -> RawPage | Failure:
        try:
            return live.page(name, sources.language)
        except InputError as error:
            return Failure(str(error))

    return chain(sources.file_pages(), map(fetch, sources.pages))


def _read_batch(index: Path, guidance: Guidance, batch: list[RawPage | Failure]) -> list[Result]:
    return [_read_page(raw, _open_index(index), guidance, cite_page) for raw in batch]


def _read_page(
    raw: RawPage | Failure, kb: KnowledgeBase, guidance: Guidance, cite: Citer
) -> Result:
    if isinstance(raw, Failure):
        return raw
    try:
        return glean(parse(raw), kb, guidance, cite)
    except InputError as error:
        return Failure(f"{raw.page.title}: {error}")
    except WikigleanError:
        raise  # the wiki or the disk is in trouble, which the next page would meet too
    except Exception as error:
        return Failure(f"{raw.page.title}: a fault in wikiglean, please report it: {error!r}")


@cache
def _open_index(index: Path) -> KnowledgeBase:
    return KnowledgeBase.open(index)


def _batches(pages: Iterable[RawPage | Failure]) -> Iterator[list[RawPage | Failure]]:
    batch: list[RawPage | Failure] = []
    size = 0
    for raw in pages:
        batch.append(raw)
        text = raw.content if isinstance(raw, RawPage) else None
        size += len(text) if isinstance(text, str) else _TABLE_CHARACTERS
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
