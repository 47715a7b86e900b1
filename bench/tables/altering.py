"""More training tables, made by giving one column of a labelled table another meaning.

Labelled tables have few headers, and under them the usual property is nearly always the right
one. Trained on those alone, a model takes every person beside a film for its director.
"""

import random
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from msgspec.structs import replace as replace_fields

from bench.tables import corpus
from bench.tables.scorer import node_key
from core.documents.model import Cell
from core.lexicon.statistics import statistics
from core.readers.tables.description import Column, Constant, Node
from core.readers.tables.learned.evidence import Evidence
from core.readers.tables.learned.memory import TOTAL
from core.readers.tables.learned.naming import can_hold, may_be_statement, named_exactly
from core.readers.tables.linked import LinkedTable
from core.readers.tables.matches import Triple
from core.readers.tables.profiles import Profile
from core.wikibase import EntityId, Statement

MEANINGLESS_SHARE = 0.3  # of the altered columns get a header that names no property
BLANK_HEADERS = ("", "Other", "Item", "Details", "Hodnota")
MODIFIERS = ("Assistant", "Rival", "Opposing", "Nearest", "Guest", "Deputy", "Losing", "Proposed")


def alter(
    example: corpus.Example, evidence: Evidence, statements: Collection[Triple], stated: bool
) -> corpus.Example | None:
    """The table with one value column renamed and moved out of step with its rows.

    With `stated`, the header says nothing and many rows' items are given the new statement instead.
    """
    if (
        example.source not in ("250WT, union", "unlabelled", "pages", "hard pages")
        or len(example.table.rows) < 6
    ):
        return None
    chance = random.Random(f"{example.id} {stated}")
    if stated and (confirmed := _confirmed(example, statements, chance.uniform(0.15, 0.8))):
        return confirmed
    subjects = {subject for subject, _, _ in statements}
    choices = [
        (subject, property_id, value)
        for subject, property_id, value in statements
        if isinstance(subject, Column) and isinstance(value, Column) and value not in subjects
        if evidence.profiles[value].measures["distinct"] > 0.25
    ]
    if not choices:
        return None
    subject, old, value = chance.choice(choices)
    others = _other_properties(evidence.profiles[subject], evidence.profiles[value], old)
    linked = min(evidence.profiles[node].measures["linked"] for node in (subject, value))
    if stated and (not others or linked < 0.6):
        return None
    if others and (stated or chance.random() > MEANINGLESS_SHARE):
        new = chance.choice(others)
        header = chance.choice(BLANK_HEADERS if stated else _names(new))
        added = [
            {"subject": {"col": subject.index}, "property": new, "value": {"col": value.index}}
        ]
    else:
        header, added = f"{chance.choice(MODIFIERS)} {evidence.profiles[value].name}", []
    kept = [s for s in example.golds[0]["statements"] if node_key(s["value"]) != value.index]
    gold = {"types": {}, "statements": kept + [s | {"qualifiers": []} for s in added]}
    table = _shifted(example.table, value.index, header)
    if stated:
        table = _stating(table, subject, new, value, chance.uniform(0.3, 1))
    return replace(example, table=table, golds=[gold], source="altered")


def _confirmed(
    example: corpus.Example, statements: Collection[Triple], share: float
) -> corpus.Example | None:
    """The table as it is, with its statements about the page's item known for some rows.

    The dumps at hand have few of those, and Wikidata has many.
    """
    table = example.table
    for subject, key, value in statements:
        if isinstance(subject, Column) and isinstance(value, Constant) and value.context:
            table = _stating(table, subject, key, value, share)
    return None if table is example.table else replace(example, table=table, source="altered")


def _other_properties(subject: Profile, value: Profile, old: str) -> list[str]:
    usual = statistics().usage.get(f"usage kinds:{subject.sort}>{value.sort}", {})
    kb = corpus.index("union")
    return [
        key
        for key in usual
        if key not in (TOTAL, old) and may_be_statement(key) and can_hold(value, key)
        if key not in kb.superproperties(old) and _names(key)
    ]


@cache
def _names(property_id: str) -> list[str]:
    """The label, twice as often as each alias that no other property shares."""
    entity = corpus.index("union").entity(property_id)
    label = entity.label() if entity else None
    if not entity or not label:
        return []
    aliases = [name for name in entity.aliases.get("en", ()) if len(named_exactly(name)) == 1]
    return [label, label, *aliases[:2]]


def _shifted(table: LinkedTable, column: int, header: str) -> LinkedTable:
    rows, half = table.rows, len(table.rows) // 2
    shifted = tuple(
        (*row[:column], other[column], *row[column + 1 :])
        for row, other in zip(rows, rows[half:] + rows[:half], strict=True)
    )
    headers = (*table.table.header[:column], Cell(header), *table.table.header[column + 1 :])
    renamed = replace_fields(table.table, header=headers)
    return replace(table, table=renamed, rows=shifted, borrowed=())


def _stating(
    table: LinkedTable, subject: Column, key: str, value: Node, share: float
) -> LinkedTable:
    """The table with a statement added to the subjects of a share of its rows."""
    entities = dict(table.entities)
    for row in table.rows[: round(share * len(table.rows))]:
        values = (
            map(EntityId, row[value.index].items) if isinstance(value, Column) else [value.value]
        )
        added = tuple(Statement(key, target) for target in values)
        for item in entities.keys() & row[subject.index].items if added else ():
            statements = entities[item].statements | {key: added}
            entities[item] = replace_fields(entities[item], statements=statements)
    return replace(table, entities=entities)
