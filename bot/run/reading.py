"""Reads pages against an index on every core, or against the live wiki on one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from bot.run.articles import live_articles
from bot.run.sources import Failure, Sources
from bot.sites.opening import open_page
from bot.web.fetcher import Fetcher
from bot.web.settings import WebSettings
from core.documents.model import RawPage
from core.errors import InputError, WikigleanError
from core.kb import KnowledgeBase
from core.linking.outside import OutsideDocument
from core.parallel import parallel_map
from core.pipeline import Draft, draft, finish
from core.readers import Guidance
from core.references.citing import SourceCiter
from core.references.shelf import Library
from core.references.tiers import Tiers
from core.suggestions.model import Findings
from core.suggestions.provenance import PROJECT_ITEMS

if TYPE_CHECKING:
    from bot.wiki.live import Live

T = TypeVar("T")

# Enough work to be worth sending to another process; a smaller input starts none.
_BATCH_CHARACTERS = 2_000_000
_TABLE_CHARACTERS = 20_000  # what a table that is parsed already counts as


class Consulted(NamedTuple):
    """How the web pages for the results before it fared."""

    pages: Counter[str]


Result = Findings | Failure | Consulted


@dataclass(frozen=True)
class Job:
    """How to read pages and look for their sources. Worker processes are sent a copy."""

    guidance: Guidance
    web: WebSettings
    tiers: Tiers
    budget: int

    def library(self, fetcher: Fetcher) -> Library:
        """With nothing to fetch from, no time is spent on looking for leads."""
        return Library(fetcher, self.tiers, 0 if fetcher.is_empty else self.budget)


def read_with_index(
    pages: Iterable[RawPage | Failure], index: Path, job: Job, workers: int | None = None
) -> Iterator[Result]:
    """Each page's findings, in order."""
    KnowledgeBase.open(index).close()  # a bad index should stop the run, not fail each page
    _open_index.cache_clear()  # the file may have been built again since this process read it
    read_batch = partial(_read_batch, index, job)
    return chain.from_iterable(parallel_map(read_batch, batches(pages), workers))


def read_live(pages: Iterable[RawPage | Failure], live: "Live", job: Job) -> Iterator[Result]:
    """Each page's findings against the items as they are now."""
    with Fetcher(job.web) as fetcher:
        library = job.library(fetcher)
        for raw in pages:
            if isinstance(raw, Failure):
                yield raw
                continue
            site = raw.page.site
            project = live.project_item(site) if site and site not in PROJECT_ITEMS else None
            if not job.web.offline:
                library = replace(
                    library, articles=partial(live_articles, live, [raw.page.language])
                )
            citer = SourceCiter(live.kb, library, job.guidance.min_confidence, project)
            yield _finish(_draft(raw, citer, job.guidance), citer)
    yield Consulted(library.consulted)


def all_pages(sources: Sources, live: "Live") -> Iterator[RawPage | Failure]:
    """The pages in the files, and then those on the wiki."""

    def fetch(name: str) -> RawPage | Failure:
        try:
            return live.page(name, sources.language)
        except InputError as error:
            return Failure(str(error))

    return chain(sources.file_pages(), map(fetch, sources.pages))


def attempt(name: str, work: Callable[[], T]) -> T | Failure:
    """Do one page's work. Whatever is wrong with that page does not end the run."""
    try:
        return work()
    except InputError as error:
        return Failure(f"{name}: {error}")
    except WikigleanError:
        raise  # the wiki or the disk is in trouble, which the next page would meet too
    except Exception as error:
        return Failure(f"{name}: a fault in wikiglean, please report it: {error!r}")


def _read_batch(index: Path, job: Job, batch: list[RawPage | Failure]) -> list[Result]:
    with Fetcher(job.web) as fetcher:
        citer = SourceCiter(_open_index(index), job.library(fetcher), job.guidance.min_confidence)
        drafts: Iterable[Draft | Failure] = (_draft(raw, citer, job.guidance) for raw in batch)
        if not job.web.offline:
            drafts = list(drafts)  # so that the whole batch's sources load at once
        return [*(_finish(each, citer) for each in drafts), Consulted(citer.library.consulted)]


def _draft(raw: RawPage | Failure, citer: SourceCiter, guidance: Guidance) -> Draft | Failure:
    def work(page: RawPage) -> Draft:
        drafted = draft(open_page(page, citer.kb, citer.library.tiers), citer.kb, guidance)
        if not isinstance(drafted.document, OutsideDocument):  # which is its own source
            citer.prefetch(drafted.vetted)
        return drafted

    return raw if isinstance(raw, Failure) else attempt(raw.page.title, partial(work, raw))


def _finish(drafted: Draft | Failure, citer: SourceCiter) -> Findings | Failure:
    if isinstance(drafted, Failure):
        return drafted
    return attempt(drafted.document.page.title, partial(finish, drafted, citer.kb, citer))


@cache
def _open_index(index: Path) -> KnowledgeBase:
    return KnowledgeBase.open(index)


def batches(pages: Iterable[T]) -> Iterator[list[T]]:
    """Enough pages at a time to be worth sending to another process."""
    batch: list[T] = []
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
