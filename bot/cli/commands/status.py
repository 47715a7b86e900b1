"""`wikiglean status`"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.cli import options
from bot.cli.terminal import printable

if TYPE_CHECKING:
    from core.suggestions.store import Store

_RUNS_SHOWN = 10
_SOURCES = {
    "checked": "an outside source in which the fact was found",
    "unchecked": "an outside source that nobody has checked",
    "provenance": "no outside source",
}


@click.command("status")
@options.as_json
@options.db
@options.offline
def command(as_json: bool, db: Path, offline: bool) -> None:
    """Show what ran, what is waiting, and what was left out.

    \b
    Example:
      wikiglean status --json | jq .waiting
    """
    import msgspec

    from core.suggestions.store import Store

    with Store.open(db) as store:
        status = _status(store)
    if as_json:
        click.echo(msgspec.json.encode(status).decode())
    else:
        _show(status)


def _status(store: "Store") -> dict[str, Any]:
    from msgspec.structs import asdict

    from core.suggestions.model import State
    from core.suggestions.store.names import Tier
    from core.suggestions.store.queue import WAITING

    tallies = store.tallies
    total, of_runs = tallies.total(), {int(t.value): t.waiting for t in tallies.of("run", WAITING)}
    return {
        "runs": [asdict(run) | {"waiting": of_runs.get(run.id, 0)} for run in store.runs.all()],
        "states": {state.value: getattr(total, state) for state in State},
        "waiting": total.waiting,
        "outcomes": {tally.value: tally.waiting for tally in tallies.of("outcome", WAITING)},
        "sources": {tier.name.lower(): tallies.total([tier]).waiting for tier in Tier},
        "drops": dict(store.runs.drop_counts().most_common()),
    }


def _show(status: dict[str, Any]) -> None:
    runs, waiting = status["runs"], status["waiting"]
    click.echo(f"Runs: {len(runs):,}" + f" (the last {_RUNS_SHOWN})" * (len(runs) > _RUNS_SHOWN))
    for run in runs[-_RUNS_SHOWN:]:
        read = f"{run['pages']:,} read, {run['skipped']:,} skipped"
        done = read if run["finished"] else "under way or killed"
        started = run["started"][:16].replace("T", " ")
        name = printable(run["name"])
        click.echo(f"  {run['id']:>3}  {started} UTC  {name}: {done}, {run['waiting']:,} waiting")
    click.echo(f"Suggestions: {_listed(status['states'])}")
    click.echo(f"Waiting (pending or approved): {_listed(status['outcomes'])}")
    for kind, count in status["sources"].items():
        if count or (waiting and kind == "checked"):
            click.echo(f"  {count / waiting:6.1%} with {_SOURCES[kind]} ({count:,})")
    advice = "; `wikiglean drops` lists them" if status["drops"] else ""
    click.echo(f"Left out: {_listed(status['drops'])}{advice}")


def _listed(counts: Mapping[str, int]) -> str:
    from collections import Counter

    from bot.run.tally import breakdown

    return breakdown(+Counter(counts))
