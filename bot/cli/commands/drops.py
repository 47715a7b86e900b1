"""`wikiglean drops`"""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import click
import msgspec

from bot.cli import options
from bot.cli.terminal import printable
from core.suggestions.model import Drop, Reason


@click.command("drops")
@click.option(
    "--reason",
    "reasons",
    multiple=True,
    type=click.Choice([reason.value for reason in Reason]),
    help="Only for this reason.",
)
@click.option("--page", help="Only from the page with this title.")
@click.option(
    "--new-items", is_flag=True, help="List the names that have no item, commonest first."
)
@options.as_json
@options.language
@options.kb
@options.db
@options.offline
def command(
    reasons: tuple[str, ...],
    page: str | None,
    new_items: bool,
    as_json: bool,
    language: str | None,
    kb: Path,
    db: Path,
    offline: bool,
) -> None:
    """List what was read and left out, with the reason.

    \b
    Examples:
      wikiglean drops --reason convention
      wikiglean drops --new-items --page "List of bridges in Paris"
    """
    from core.suggestions.store import Store

    wanted = [Reason.UNRESOLVED] if new_items else list(map(Reason, reasons))
    with Store.open(db) as store:
        drops = store.runs.drops(wanted, page and page.replace("_", " "))
        if new_items:
            _list_names(drops, as_json)
        elif as_json:
            _list_records(drops)
        else:
            _list_in_words(drops, kb, language or "en")


def _list_names(drops: Iterable[Drop], as_json: bool) -> None:
    # A row that gives several statements drops its name once for each.
    rows = {(drop.detail, drop.evidence.page, drop.evidence.cells) for drop in drops}
    counts = Counter(sorted((name, page) for name, page, _ in rows))
    for (name, page), count in counts.most_common():
        record = {"name": name, "page": page, "rows": count}
        line = f"{count}\t{printable(name)}\t{printable(page)}"
        click.echo(msgspec.json.encode(record) if as_json else line)


def _list_records(drops: Iterable[Drop]) -> None:
    from core.wikibase.json import statement_to_json

    for drop in drops:
        statement = statement_to_json(drop.statement) if drop.statement else None
        click.echo(msgspec.json.encode(msgspec.structs.asdict(drop) | {"statement": statement}))


def _list_in_words(drops: Iterable[Drop], index: Path, language: str) -> None:
    from bot.cli.cards import drop_lines
    from core.kb import KnowledgeBase
    from core.suggestions.vet import named_ids

    with ExitStack() as stack:
        kb = stack.enter_context(KnowledgeBase.open(index)) if index.exists() else None
        for drop in drops:
            ids = named_ids(drop.item, drop.statement) if drop.item and drop.statement else ()
            labels = kb.labels(ids, language) if kb else {}
            click.echo("\n".join(drop_lines(drop, labels, language)) + "\n")
