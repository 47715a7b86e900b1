"""`wikiglean show`"""

from itertools import islice
from pathlib import Path
from typing import Any

import click

from bot.cli import options
from bot.cli.filter_options import filter_options
from core.suggestions.model import State


@click.command("show")
@filter_options
@click.option("--limit", type=click.IntRange(1), help="Stop after this many.")
@options.language
@options.db
@options.offline
def command(
    limit: int | None, language: str | None, db: Path, offline: bool, **conditions: Any
) -> None:
    """Show the waiting suggestions, each with its evidence.

    \b
    Example:
      wikiglean show --property P166 --limit 20
    """
    from bot.cli.cards import suggestion_lines
    from core.suggestions.store import Filters, Store

    with Store.open(db) as store:
        waiting = store.search(Filters(states=[State.PENDING, State.APPROVED], **conditions))
        for suggestion in islice(waiting, limit):
            click.echo("\n".join(suggestion_lines(suggestion, language or "en")) + "\n")
