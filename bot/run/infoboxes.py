"""Learns from the infoboxes in dumps, on every core."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from bot.cli.progress import progress_bar
from bot.run.reading import attempt, batches
from bot.run.sources import Failure
from core.documents import parse
from core.documents.files import read_pages
from core.documents.model import RawPage
from core.kb import KnowledgeBase
from core.linking.links import page_item
from core.parallel import parallel_map
from core.readers.infoboxes.learning import count, learn
from core.readers.infoboxes.mapping import Mapping
from core.readers.infoboxes.scoring import shipped_weights
from core.readers.infoboxes.sightings import Sighting, sightings


def learn_from_files(
    paths: Sequence[Path],
    language: str | None,
    index: Path,
    workers: int | None,
    warn: Callable[[str], None],
) -> dict[str, Mapping]:
    """A mapping for each wiki on which anything was learned. A bad page goes to `warn`."""
    with KnowledgeBase.open(index) as kb:
        pages = chain.from_iterable(read_pages(path, None, language) for path in paths)
        with_items = (raw for raw in pages if page_item(kb, raw.page).item)
        results = parallel_map(partial(_look_at, index), batches(with_items), workers)
        wikis = count(_sound(chain.from_iterable(results), warn))
        learned = {site: learn(counts, kb, shipped_weights()) for site, counts in wikis.items()}
    return {site: mapping for site, mapping in learned.items() if mapping.values}


def _look_at(index: Path, batch: Sequence[RawPage]) -> list[list[Sighting] | Failure]:
    def look(raw: RawPage) -> list[Sighting]:
        return sightings(parse(raw), kb)

    with KnowledgeBase.open(index) as kb:
        return [attempt(raw.page.title, partial(look, raw)) for raw in batch]


def _sound(
    results: Iterator[list[Sighting] | Failure], warn: Callable[[str], None]
) -> Iterator[Sighting]:
    with progress_bar("Pages") as advance:
        for result in results:
            advance(1)
            if isinstance(result, Failure):
                warn(result.message)
            else:
                yield from result
