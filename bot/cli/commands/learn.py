"""`wikiglean learn`"""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli import options
from bot.cli.destination import review_client, server_option
from bot.cli.terminal import printable
from bot.cli.wiki_options import wiki_options
from bot.wiki.settings import Settings

if TYPE_CHECKING:
    from core.suggestions.store.lessons import Fit


@click.command("learn")
@options.db
@server_option
@options.offline
@wiki_options
def command(db: Path, server: str | None, offline: bool, settings: Settings) -> None:
    """Learn from editors' decisions, and rescore what is waiting.

    The confidence is fitted again by reader, property, source and mapping, and the new fit is kept
    only if it does better on decisions that it has not seen. Unless --offline is given, accepted
    statements are looked for on the wiki first: one that was removed counts as rejected.

    \b
    Example:
      wikiglean learn --contact you@example.org
    """
    if server:
        review_client(server, offline).learn()
        click.echo("The server is learning; its dashboard will show the result.", err=True)
        return
    from core.learning.learn import learn
    from core.suggestions.store import Store

    with ExitStack() as stack:
        store, fetch = stack.enter_context(Store.open(db)), None
        if not offline and store.tallies.total().accepted:
            from bot.wiki.live import connect

            fetch = stack.enter_context(connect(settings)).entities
        fit, removed, rescored = learn(store, fetch)
        holds = store.holds.all()
    if removed is not None:
        click.echo(f"Removed from the wiki since they were accepted: {removed:,}")
    click.echo(f"Decisions: {fit.decisions:,}, of which {fit.unseen:,} are new to the model.")
    if fit.distrusted:
        click.echo(printable(f"Not counted, as mostly wrong: {', '.join(fit.distrusted)}"))
    click.echo(f"{_verdict(fit)}\nRescored: {rescored:,}")
    if holds:
        click.echo(f"Groups held out of the queue: {len(holds):,}; see /held in `wikiglean serve`.")


def _verdict(fit: "Fit") -> str:
    from core.learning.fitting import MIN_UNSEEN

    if fit.old_loss is None:
        return f"Nothing was fitted: that takes {MIN_UNSEEN} new decisions."
    outcome = "The new model is kept" if fit.is_kept else "The confidence stays as it was"
    return f"{outcome}: log loss on unseen decisions {fit.new_loss:.3f}, was {fit.old_loss:.3f}."
