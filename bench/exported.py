"""Would an editor keep what `export` writes? Draws statements at random, and scores their labels.

    python -m bench.exported STORE --size 100 [--reader tables] [--seed 1]

`exported_labels.tsv` is model-labelled: "keep", or why not. A statement with no label is printed.
"""

import random
from pathlib import Path
from statistics import fmean

import click

from bot.cli.cards import suggestion_lines
from core.export import Report, narrowed
from core.export.batch import commands
from core.suggestions.store import Filters, Store
from core.suggestions.thresholds import DEFAULT_MIN_CONFIDENCE

LABELS = Path(__file__).with_name("exported_labels.tsv")


@click.command()
@click.argument("store_path", metavar="STORE")
@click.option("--size", default=100)
@click.option("--reader", "readers", multiple=True)
@click.option("--seed", default=1)
def main(store_path: str, size: int, readers: tuple[str, ...], seed: int) -> None:
    labels = dict(line.split("\t") for line in LABELS.read_text().splitlines())
    filters = narrowed(Filters(readers=readers, min_confidence=DEFAULT_MIN_CONFIDENCE), "qs")
    with Store.open(store_path) as store:
        exported = [suggestion for suggestion, _ in commands(store, filters, Report())]
    # Each draws its own lot, so that a changed export changes the sample as little as it can.
    sample = sorted(exported, key=lambda each: random.Random(f"{seed}{each.id}").random())[:size]
    for suggestion in sample:
        if suggestion.id not in labels:
            click.echo("\n".join([suggestion.id, *suggestion_lines(suggestion, "en"), ""]))
    judged = [(each.confidence, labels[each.id] == "keep") for each in sample if each.id in labels]
    if judged:
        stated, kept = map(fmean, zip(*judged, strict=True))
        print(f"{len(judged)} of {len(exported):,}: {kept:.3f} to keep, confidence {stated:.3f}")


if __name__ == "__main__":
    main()
