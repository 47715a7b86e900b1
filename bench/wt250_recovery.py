"""Hide a fifth of the known statements, and count those on the page that come back.

    python -m bench.wt250_recovery

A statement is on the page if a gold description, applied to a row, gives it. It comes back if the
predicted description gives it too, whatever the confidence. The learned model is cross-validated.
"""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import msgspec

from bench.tables import corpus
from bench.tables.train import training_cases
from bench.wt250 import fold_trainers
from core.readers.tables.learned.evidence import Evidence
from core.readers.tables.learned.model import Model
from core.readers.tables.linked import LinkedRow, LinkedTable
from core.readers.tables.plain import describe_plainly
from core.readers.tables.records import Json, description_to_json
from core.wikibase import Entity, value_key

Fact = tuple[str, str, str]


def is_hidden(fact: Fact) -> bool:
    return zlib.crc32(" ".join(fact).encode()) % 5 == 0


def thinned(entity: Entity) -> Entity:
    kept = {
        key: tuple(s for s in found if not is_hidden((entity.id, key, value_key(s.value))))
        for key, found in entity.statements.items()
    }
    return msgspec.structs.replace(entity, statements={key: kept[key] for key in kept if kept[key]})


def facts(table: LinkedTable, descriptions: Sequence[Json]) -> Iterator[Fact]:
    """The statements between items that descriptions make of a table."""

    def items(row: LinkedRow, node: Json) -> Sequence[str]:
        return row[node["col"]].items if "col" in node else [node.get("entity", "")]

    statements = [statement for found in descriptions for statement in found["statements"]]
    for row, s in product(table.rows, statements):
        yield from product(items(row, s["subject"]), [s["property"]], items(row, s["value"]))


def count(examples: Sequence[corpus.Example], models: Sequence[Model]) -> Counter[str]:
    kb, counts = corpus.index("slice"), Counter[str]()
    for example in examples:
        table, known = example.table, example.table.entities
        on_page = set(facts(table, example.golds))
        hidden = {
            f
            for f in on_page
            if is_hidden(f) and f[0] in known and f[2] in known[f[0]].targets(f[1])
        }
        thin = replace(table, entities={key: thinned(entity) for key, entity in known.items()})
        descriptions = {
            "plain": describe_plainly(thin, kb),
            "learned": models[example.fold or 0].describe(Evidence(thin, kb), kb),
        }
        counts["hidden"] += len(hidden)
        counts["on the page"] += len(on_page)
        for name, description in descriptions.items():
            made = set(facts(table, [description_to_json(description)]))
            counts[name] += len(hidden & made)
            counts[f"{name}, of all"] += len(on_page & made)
    return counts


def report(models: Sequence[Model]) -> None:
    counts = count(list(corpus.wt250()), models)
    for total, suffix in (("hidden", ""), ("on the page", ", of all")):
        plain, learned = (counts[name + suffix] / counts[total] for name in ("plain", "learned"))
        print(
            f"{counts[total]} {total}: plain {plain:.1%}, learned {learned:.1%}",
            f"({learned / plain:.2f}x)",
        )


if __name__ == "__main__":
    report([trainer.train() for trainer in fold_trainers(training_cases())])
