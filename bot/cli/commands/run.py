"""`wikiglean run`"""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from bot.cli import options
from bot.cli.terminal import printable
from bot.cli.wiki_options import wiki_options
from bot.wiki.settings import Settings

if TYPE_CHECKING:
    from bot.run.reading import Result
    from bot.run.sources import Sources
    from bot.run.tally import Tally
    from core.readers import Guidance
    from core.suggestions.store.runs import Runs

_MAX_FAILURES_SHOWN = 20


@click.command("run")
@click.argument("names", metavar="SOURCE...", nargs=-1, required=True)
@options.title
@options.language
@click.option("--readers", metavar="NAME,...", help="Use only these readers.  [default: all]")
@options.min_confidence
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: one a core]")
@options.kb
@options.db
@options.offline
@wiki_options
def command(
    names: tuple[str, ...],
    title: str | None,
    language: str | None,
    readers: str | None,
    min_confidence: float,
    workers: int | None,
    kb: Path,
    db: Path,
    offline: bool,
    settings: Settings,
) -> None:
    """Read pages and store what they have to add to Wikidata.

    A source is a page's title, its URL, or a file: .wiki, .html, .csv, an XML dump or JSON Lines.
    Files are compared with the index if there is one, and pages on a wiki with the live items.

    \b
    Examples:
      wikiglean run "Academy Award for Best Production Design" --contact you@example.org
      wikiglean run --offline enwiki-pages-articles.xml.bz2
    """
    from bot.run.sources import Sources
    from core.readers import Guidance, reader_names
    from core.suggestions.store import Store

    sources = Sources.of(names, title, language)
    guidance = Guidance(reader_names(readers), min_confidence)
    named = click.get_current_context().get_parameter_source("kb") is not ParameterSource.DEFAULT
    index = kb if offline or named or (kb.exists() and not sources.pages) else None
    if offline and sources.pages:
        raise click.UsageError(f"{sources.pages[0]!r} is no file, and --offline fetches no page")
    with ExitStack() as stack:
        results = _read(stack, sources, index, guidance, settings, workers)
        store = stack.enter_context(Store.open(db, create=True))
        tally = _save(results, store.runs, " ".join(Path(name).name for name in names[:3]))
    if tally.pages or not tally.failed:
        click.echo(tally.summary(), err=True)
        click.echo("Next: `wikiglean show`, `drops`, `serve` or `export`.", err=True)
    if tally.failed:
        raise SystemExit(1)


def _read(
    stack: ExitStack,
    sources: "Sources",
    index: Path | None,
    guidance: "Guidance",
    settings: Settings,
    workers: int | None,
) -> Iterator["Result"]:
    from bot.run.reading import all_pages, read_live, read_with_index

    if index and not sources.pages:
        return read_with_index(sources.file_pages(), index, guidance, workers)
    from bot.wiki.live import connect

    live = stack.enter_context(connect(settings))
    pages = all_pages(sources, live)
    if index:
        return read_with_index(pages, index, guidance, workers)
    return read_live(pages, live, guidance)


def _save(results: Iterator["Result"], runs: "Runs", name: str) -> "Tally":
    from bot.cli.progress import progress_bar
    from bot.run.sources import Failure
    from bot.run.tally import Tally

    tally, run = Tally(), runs.start(name)
    with progress_bar("Reading pages") as advance:
        for result in results:
            if isinstance(result, Failure):
                tally.count_failure(result)
                if result.whole_source or tally.skipped <= _MAX_FAILURES_SHOWN:
                    label = "Error" if result.whole_source else "Skipped"
                    click.echo(printable(f"{label}: {result.message}"), err=True)
            else:
                tally.count(result, runs.save(run, result))
            advance(1)
    runs.finish(run, tally.pages, tally.skipped)
    return tally
