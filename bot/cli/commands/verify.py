"""`wikiglean verify`."""

from pathlib import Path

import click

from bot.cli import options
from bot.cli.web_options import web_options
from bot.web.settings import WebSettings


@click.command("verify")
@click.argument("file", type=options.EXISTING_FILE)
@click.option(
    "--min-confidence",
    type=options.PROBABILITY,
    help="The least probability that counts as support.  [default: 0.7]",
)
@options.kb
@options.as_json
@options.offline
@web_options
def command(
    file: Path,
    min_confidence: float | None,
    kb: Path,
    as_json: bool,
    offline: bool,
    web: WebSettings,
) -> None:
    """Check whether pages state the statements that cite them.

    FILE is JSON Lines of {"id", "item", "statement", "page"}: an item's id, a statement in
    Wikibase JSON, and the URL or path of an HTML page or a PDF.

    \b
    Example:
      wikiglean verify checks.jsonl --kb index.sqlite --json
    """
    from bot.cli.verifying import verify_file
    from bot.web.fetcher import Fetcher

    with Fetcher(web) as fetcher:
        if verify_file(file, kb, fetcher, min_confidence, as_json):
            raise SystemExit(1)
