"""`wikiglean run`"""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli import options, prose_options
from bot.cli.destination import confirmed_mappings, open_runs, server_option
from bot.cli.terminal import tell
from bot.cli.web_options import fetch_budget, source_tiers, web_options
from bot.cli.wiki_options import wiki_options
from bot.web.settings import WebSettings
from bot.wiki.settings import Settings

if TYPE_CHECKING:
    from bot.run.reading import Job, Result
    from bot.run.sources import Failure, Sources
    from core.documents.model import RawPage


@click.command("run")
@click.argument("names", metavar="SOURCE...", nargs=-1, required=True)
@options.title
@options.language
@click.option("--source", metavar="URL", help="Where the facts in a .csv or .tsv file come from.")
@click.option("--readers", metavar="NAME,...", help="Use only these readers.  [default: all]")
@click.option(
    "--infoboxes",
    type=options.EXISTING_FILE,
    multiple=True,
    help="What infobox parameters mean: your own .toml file, or one from `learn-infoboxes`.",
)
@click.option(
    "--categories",
    type=options.EXISTING_FILE,
    help="What categories imply, from `learn-categories`.  [default: its own file, if there]",
)
@prose_options.frames
@prose_options.model
@options.min_confidence
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: one a core]")
@options.kb
@options.db
@server_option
@options.offline
@click.option("--no-fetch", is_flag=True, help="Fetch no cited page; use saved and cached ones.")
@click.option(
    "--max-pages",
    type=click.IntRange(1),
    default=200,
    show_default=True,
    help="The most pages to fetch for one sitemap or described site; the next run goes on.",
)
@click.option("--restart", is_flag=True, help="Start a crawl again from its beginning.")
@click.option(
    "--related",
    metavar="N",
    type=click.IntRange(1, 10_000),
    help="Go on from pages that give suggestions to N related pages at most.",
)
@fetch_budget
@source_tiers
@wiki_options
@web_options
def command(
    names: tuple[str, ...],
    title: str | None,
    language: str | None,
    source: str | None,
    readers: str | None,
    infoboxes: tuple[Path, ...],
    categories: Path | None,
    frames: Path | None,
    model: Path | None,
    min_confidence: float,
    workers: int | None,
    kb: Path,
    db: Path,
    server: str | None,
    offline: bool,
    no_fetch: bool,
    max_pages: int,
    restart: bool,
    related: int | None,
    fetch_budget: int,
    source_tiers: Path | None,
    settings: Settings,
    web: WebSettings,
) -> None:
    """Read pages and store what they have to add to Wikidata.

    A source is a page's title, its URL, or a file: .wiki, .html, .csv, an XML dump or JSON Lines.
    Files are compared with the index if there is one, and pages on a wiki with the live items.
    The pages that they cite are fetched, and become references if they state the fact.

    A source may also be a page of any other site, a sitemap, a site described in a .toml file, or
    a shipped one such as site:adb. Such a page is itself the reference.

    \b
    Examples:
      wikiglean run "Academy Award for Best Production Design" --contact you@example.org
      wikiglean run --offline enwiki-pages-articles.xml.bz2
      wikiglean run bridges.csv --source https://example.org/register --contact you@example.org
      wikiglean run site:adb --max-pages 50 --contact you@example.org
    """
    from bot.cli.saving import save_results
    from bot.run.reading import Job
    from bot.run.sources import Sources
    from bot.sites.crawler import Crawler
    from core.readers import Guidance, by_family, reader_names
    from core.references.tiers import load_tiers

    tiers = load_tiers(source_tiers)
    sources = Sources.of(names, title, language, settings.wiki_api).citing(source, tiers)
    guidance = Guidance(reader_names(readers), min_confidence, _infobox_files(infoboxes))
    guidance = replace(guidance, frames=frames, prose_model=model)
    guidance = replace(guidance, category_file=_category_file(categories))
    prose_options.check(frames, model, language)
    cited = replace(web, offline=offline or no_fetch)
    named = options.kb_is_named()
    index = kb if offline or named or (kb.exists() and not sources.pages) else None
    if offline and sources.pages:
        raise click.UsageError(f"{sources.pages[0]!r} is no file, and --offline fetches no page")
    guidance = replace(guidance, mappings=by_family(confirmed_mappings(db, server, offline)))
    job = Job(guidance, cited, tiers, fetch_budget)
    with ExitStack() as stack:
        # What was read for a store that is gone, or by other readers, has to be read again.
        purpose = f"{server or db.resolve()} {guidance}"
        restart = restart or not (server or db.exists())
        crawler = Crawler(stack, web, settings, purpose, max_pages, restart)
        crawled = crawler.pages(sources.sites)
        results = crawler.track(_read(stack, sources, crawled, index, job, settings, workers))
        if related:
            from bot.related.following import open_follower

            wiki = None if offline else settings
            follower = open_follower(stack, sources, index, job, wiki, workers)
            results = follower.follow(results, related, tell)
        runs = stack.enter_context(open_runs(db, server, offline))
        save_results(results, runs, " ".join(Path(name).name for name in names[:3]))


def _infobox_files(named: tuple[Path, ...]) -> tuple[Path, ...]:
    """Those named, then what the user has learned. A bad one stops the run, not each page."""
    learned = options.learned_infoboxes()
    paths = (*named, learned) if learned.exists() else named
    if paths:
        from core.readers.infoboxes import load_guide

        load_guide("", paths)
    return paths


def _category_file(named: Path | None) -> Path | None:
    """The one named, else what the user has learned. A bad one stops the run, not each page."""
    path = named or options.learned_categories()
    if not path.exists():
        return None
    from core.readers.categories.implications import read_implications

    read_implications(path)
    return path


def _read(
    stack: ExitStack,
    sources: "Sources",
    crawled: Iterator["RawPage | Failure"],
    index: Path | None,
    job: "Job",
    settings: Settings,
    workers: int | None,
) -> Iterator["Result"]:
    from bot.run.reading import all_pages, read_live, read_with_index

    if index and not sources.pages:
        return read_with_index(chain(sources.file_pages(), crawled), index, job, workers)
    from bot.wiki.live import connect

    live = stack.enter_context(connect(settings))
    pages = chain(all_pages(sources, live), crawled)
    if index:
        return read_with_index(pages, index, job, workers)
    return read_live(pages, live, job)
