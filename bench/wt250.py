"""Table descriptions scored on 250WT and on real pages. See `python -m bench.wt250 --help`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import click

from bench import calibration
from bench.data import DATA
from bench.tables import corpus
from bench.tables.scorer import Score, agrees, cpa, cta, mean_score
from bench.tables.train import Case, Trainer, training_cases
from bot.cli.wiki_options import wiki_options
from bot.wiki.live import connect
from bot.wiki.settings import Settings
from core.kb import KnowledgeBase
from core.readers.tables.describe import describe
from core.readers.tables.description import Description
from core.readers.tables.linked import LinkedTable, link_tables
from core.readers.tables.plain import describe_plainly
from core.readers.tables.records import Json, description_to_json
from core.readers.tables.shapes import is_relation

TESTED = ("250WT, slice", "250WT, no links", "250WT, union", "pages")
# Each step gives the models one more group of features, named by how their names start.
ADDITIONS = {
    "matches and the table's layout": (),
    "+ property and class names": ("name ", "rival name", "class in header", "class below header"),
    "+ usage in Wikidata, descriptions": (
        "usage ",
        "uses ",
        "range ",
        "class described",
        "class named",
    ),
    "+ distant supervision": ("distant ",),
    "+ headers and kinds in labelled tables": ("labelled ",),
}

Result = tuple[Json, Sequence[Json]]  # a prediction and its gold descriptions


def report(name: str, results: Sequence[Result], with_types: bool = True) -> None:
    kb = corpus.index("slice")
    line = f"{name:42} CPA {mean_score([cpa(kb, *result) for result in results])}"
    types = f"  CTA {mean_score([cta(kb, *result) for result in results])}" if with_types else ""
    click.echo(line + types)


def score_250wt(
    name: str,
    kb: KnowledgeBase,
    describer: Callable[[LinkedTable, KnowledgeBase], Description],
    links: bool = True,
) -> None:
    documents, results = corpus.record_documents(corpus.WT250, links), []
    for record in corpus.json_lines(corpus.WT250):
        by_name = describer is describe
        (table,) = link_tables(documents[record["id"]], kb, rearrange=False, by_name=by_name)
        results.append((description_to_json(describer(table, kb)), record["gold"]))
    report(name, results)


def held_out(
    trainers: Iterable[Trainer], cases: Sequence[Case], ignored: Sequence[str] = ()
) -> dict[str, list[Result]]:
    """Each tested table's description by the model that was trained without its fold."""
    results = defaultdict(list)
    for fold, trainer in enumerate(trainers):
        model = trainer.train(ignored)
        for case in cases:
            example = case.example
            if example.fold == fold and example.golds and example.source in TESTED:
                description = model.describe(case.evidence, corpus.index(example.index))
                results[example.source].append((description_to_json(description), example.golds))
    return results


def fold_trainers(cases: Sequence[Case]) -> list[Trainer]:
    return [Trainer([c for c in cases if c.example.fold != fold]) for fold in range(corpus.FOLDS)]


@click.group()
def main() -> None:
    """Table descriptions scored on 250WT."""


@main.command()
def peers() -> None:
    """Score the recorded runs of other systems, beside the scores that came with them."""
    golds = {record["id"]: record["gold"] for record in corpus.json_lines(corpus.WT250)}
    runs = defaultdict(list)
    for name in ("wt250-published-runs", "wt250-grams-on-slice"):
        for run in corpus.json_lines(DATA / "tables" / f"{name}.jsonl.gz"):
            runs[run.get("system", "sm-grams on the slice")].append(run)
    for system, found in runs.items():
        report(system, [(run["prediction"], golds[run["table"]]) for run in found])
        theirs = (mean_score([Score(*run[task]) for run in found]) for task in ("cpa", "cta"))
        click.echo("{:42} CPA {}  CTA {}".format("  as recorded", *theirs))


@main.command()
def plain() -> None:
    """Score the paper's model."""
    score_250wt("plain GRAMS", corpus.index("slice"), describe_plainly)


@main.command()
@click.option("--plot", type=click.Path(path_type=Path), help="Draw the calibration as SVG.")
def folds(plot: Path | None) -> None:
    """Cross-validate: everything learned from labels is fitted again without each fold."""
    cases = training_cases()
    results, kb = held_out(fold_trainers(cases), cases), corpus.index("slice")
    for source in TESTED:
        report(source, results[source], with_types=source != "pages")
    judged = {
        source: [
            (s["confidence"], agrees(kb, s, golds))
            for own, golds in results[source]
            for s in own["statements"]
        ]
        for source in ("250WT, slice", "pages")
    }
    for source, relations in judged.items():
        gold = sum(min(len(gold["statements"]) for gold in golds) for _, golds in results[source])
        click.echo(f"\n{source}: {gold} relations in the gold\n{calibration.table(relations)}")
    if plot:
        plot.write_text(calibration.svg(judged), "utf-8")


@main.command()
def additions() -> None:
    """Cross-validate with more and more of the evidence. The candidates stay the same.

    These models learn from 250WT's gold alone; `folds` adds the model-labelled tables.
    """
    others = (replace(example, golds=()) for example in corpus.pages())
    cases = [Case(e) for e in chain(corpus.wt250(), others) if is_relation(e.table.table)]
    trainers, steps = fold_trainers(cases), list(ADDITIONS.items())
    for step, (name, _) in enumerate(steps, 1):
        ignored = [start for _, later in steps[step:] for start in later]
        report(name, held_out(trainers, cases, ignored)["250WT, slice"])


@main.command()
@wiki_options
def live(settings: Settings) -> None:
    """Score against live Wikidata. The shipped model has seen this gold, so its score is high."""
    with connect(settings) as wiki:
        score_250wt("plain GRAMS, live", wiki.kb, describe_plainly)
        score_250wt("shipped model, live", wiki.kb, describe)


if __name__ == "__main__":
    main()
