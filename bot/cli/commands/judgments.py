"""`wikiglean judgments`"""

from pathlib import Path

import click

from bot.cli import options


@click.command("judgments")
@click.argument("file", type=options.EXISTING_FILE, required=False)
@click.option(
    "--reviews", is_flag=True, help="In place of FILE, settle the disputed reviews in the store."
)
@options.db
@options.as_json
@options.offline
def command(file: Path | None, reviews: bool, db: Path, as_json: bool, offline: bool) -> None:
    """Give each item one label, weighing people by their estimated reliability.

    FILE is JSON Lines of {"item", "judgments": [[worker, label], ...]}. It should hold one task,
    in which a label means the same for every item.

    \b
    Examples:
      wikiglean judgments judgments.jsonl --json
      wikiglean judgments --reviews
    """
    from bot.cli.judging import judge_file, judge_reviews

    if reviews == bool(file):
        raise click.UsageError("give either a file of judgments or --reviews")
    if file:
        judge_file(file, as_json)
    else:
        judge_reviews(db, as_json)
