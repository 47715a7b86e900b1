"""Storing a run's results as they come, and telling the user how it went."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from bot.cli.progress import progress_bar
from bot.cli.terminal import printable
from bot.run.reading import Consulted, Result
from bot.run.sources import Failure
from bot.run.tally import Tally

if TYPE_CHECKING:
    from bot.review_client import ReviewClient
    from core.suggestions.store.runs import Runs

_MAX_FAILURES_SHOWN = 20


def save_results(
    results: Iterable[Result], runs: "Runs | ReviewClient", name: str, noun: str = "page"
) -> None:
    """Exits with status 1 if a source was damaged, or nothing could be read."""
    tally, run = Tally(), runs.start(name)
    with progress_bar(f"Reading {noun}s") as advance:
        for result in results:
            if isinstance(result, Consulted):
                tally.consulted += result.pages
                continue
            if isinstance(result, Failure):
                _report(result, tally)
            else:
                tally.count(result, runs.save(run, result))
            advance(1)
    runs.finish(run, tally.pages, tally.skipped)
    if tally.pages or not tally.failed:
        click.echo(tally.summary(noun), err=True)
        click.echo("Next: `wikiglean show`, `drops`, `serve` or `export`.", err=True)
    if tally.failed:
        raise SystemExit(1)


def _report(failure: Failure, tally: Tally) -> None:
    tally.count_failure(failure)
    if failure.whole_source or tally.skipped <= _MAX_FAILURES_SHOWN:
        label = "Error" if failure.whole_source else "Skipped"
        click.echo(printable(f"{label}: {failure.message}"), err=True)
