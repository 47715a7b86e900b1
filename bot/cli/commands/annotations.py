"""`wikiglean annotations`"""

from pathlib import Path

import click

from bot.cli import options
from bot.cli.destination import server_option


@click.command("annotations")
@click.argument("name", metavar="JOB")
@click.option(
    "--judgments",
    type=click.IntRange(1, 1_000_000),
    help="The least for a unit to count as done.  [default: what the job asks for]",
)
@options.db
@server_option
@options.offline
def command(name: str, judgments: int | None, db: Path, server: str | None, offline: bool) -> None:
    """Print an annotation job's results as labelled sentences for `wikiglean train`.

    How the job stands, with agreement and each person's trust, goes to standard error.

    \b
    Example:
      wikiglean annotations ships > labelled.jsonl
      wikiglean train labelled.jsonl --frames ships.toml --out ships.model
    """
    import msgspec

    from bot.cli.annotating import open_jobs, report_results

    with open_jobs(db, server, offline) as jobs:
        results = jobs.results(name, judgments)
    for line in results.labelled:
        click.echo(msgspec.json.encode(line))
    report_results(results)
