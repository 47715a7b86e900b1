"""Checks of the shipped tables reader. See `python -m bench.tables.checks --help`."""

import csv
from collections import Counter
from dataclasses import replace

import click

from bench.data import DATA
from bench.tables import corpus
from core.readers.tables.describe import describe
from core.readers.tables.description import Description
from core.readers.tables.linked import link_tables
from core.readers.tables.wording import in_words
from core.suggestions.thresholds import DEFAULT_MIN_CONFIDENCE

TRAPS = ("P530", "P1376")


@click.group()
def main() -> None:
    """Checks of the shipped tables reader."""


@main.command()
def names() -> None:
    """Link 250WT's cells by name alone, and compare with the links that were removed."""
    counts: Counter[str] = Counter()
    kb, bare = corpus.index("slice"), corpus.record_documents(corpus.WT250, links=False)
    for key, document in corpus.record_documents(corpus.WT250).items():
        (table,) = link_tables(bare[key], kb, rearrange=False)
        for row, given in zip(table.rows, document.tables[0].rows, strict=True):
            for cell, original in zip(row, given.cells, strict=True):
                links = {link.item for link in original.links if link.item}
                counts["links"] += len(links)
                for mention in cell.mentions if links else ():
                    sureness = "unsure" if mention.linked.problem else "sure"
                    counts[sureness] += 1
                    counts[f"{sureness} and right"] += mention.linked.item in links
    for sureness in ("sure", "unsure"):
        right = counts[f"{sureness} and right"]
        found = f"{right / counts['links']:.1%} of the {counts['links']} links"
        click.echo(f"{sureness}: {right / counts[sureness]:.1%} right, {found}")


@main.command()
def traps() -> None:
    """Count the pages on which a trap of overlap-tables.tsv gets into a description."""
    with (DATA / "wikipedia" / "overlap-tables.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["property"] in TRAPS]
    titles, kb = {row["title"] for row in rows}, corpus.index("union")
    click.echo(f"tables listed: {dict(Counter(row['property'] for row in rows))}")
    for path in corpus.PAGE_FILES:
        for document in corpus.page_documents(path, titles):
            for table in link_tables(document, kb):
                for pattern in describe(table, kb).patterns:
                    if pattern.property in TRAPS:
                        click.echo(
                            f"{pattern.property} {pattern.confidence:.2f} {table.page.title}"
                        )


def _sure(description: Description) -> Description:
    patterns = (p for p in description.patterns if p.confidence >= DEFAULT_MIN_CONFIDENCE)
    return Description(patterns=tuple(patterns))


@main.command()
def full() -> None:
    """Print what is read from the articles whose item is at hand unaltered, and count changes."""
    kb, whole, counts = corpus.index("union"), corpus.index("full"), Counter[str]()
    titles = {
        e.sitelinks["enwiki"].title for e in corpus.entities("full") if "enwiki" in e.sitelinks
    }
    for path in corpus.PAGE_FILES:
        for document in corpus.page_documents(path, titles):
            for table in link_tables(document, kb):
                enriched = replace(
                    table, entities={**table.entities, **whole.entities(table.entities)}
                )
                thin, rich = (_sure(describe(version, kb)) for version in (table, enriched))
                before, after = (
                    {(p.subject, p.property, p.value) for p in d.patterns} for d in (thin, rich)
                )
                counts.update(
                    tables=1,
                    kept=len(before & after),
                    lost=len(before - after),
                    new=len(after - before),
                )
                if rich.patterns:
                    click.echo("\n  ".join([table.page.title, *in_words(enriched, rich, kb)]))
    click.echo(dict(counts))


if __name__ == "__main__":
    main()
