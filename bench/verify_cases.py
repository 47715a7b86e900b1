"""WTR's statements and pages, and wrong statements made from them."""

import json
import random
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bench.data import DATA
from core.compression import open_compressed
from core.documents.web import WebPage
from core.kb import KnowledgeBase, schema
from core.literals import find_quantities, find_times
from core.text.markers import find_markers
from core.text.mentions import name_runs
from core.text.words import Words, folded_words
from core.wikibase import (
    Entity,
    EntityId,
    Quantity,
    Relation,
    Statement,
    String,
    Time,
    Value,
    relate,
)
from core.wikibase.json import value_from_json

_VALUE_TYPES = {"wikibase-item": "wikibase-entityid"}


@dataclass(frozen=True)
class Case:
    """A statement, the page that it cites, and the entities that an index would hold."""

    site: str
    url: str
    html: bytes
    item: Entity
    statement: Statement
    entities: tuple[Entity, ...]
    supported: bool
    kind: str = ""


def records(name: str) -> list[Any]:
    """The lines of a file in the text data."""
    with open_compressed(DATA / "text" / name) as stream:
        return [json.loads(line) for line in stream]


def index_of(entities: Iterable[Entity]) -> KnowledgeBase:
    """An index in memory."""
    connection = sqlite3.connect(":memory:")
    schema.create(connection)
    rows = schema.Rows()
    for entity in entities:
        rows.add(entity)
    rows.write(connection)
    return KnowledgeBase(connection)


def wtr_cases() -> list[Case]:
    """WTR's labelled statements. The index gets their terms and nothing else."""
    pages = {page["page"]: page["html"].encode() for page in records("pages/wtr-pages.jsonl.xz")}
    cases = []
    for row in records("verify/wtr.jsonl.gz"):
        value_type = _VALUE_TYPES.get(row["datatype"], row["datatype"])
        value = value_from_json({"type": value_type, "value": row["value"]})
        item, *rest = (_entity(row[k]) for k in ("subject", "property", "object") if row[k]["id"])
        statement = Statement(row["property"]["id"], value, row["datatype"])
        page = (row["site"], row["url"], pages[row["page"]])
        cases.append(Case(*page, item, statement, tuple(rest), row["supported"], row["label"]))
    return cases


def _entity(terms: dict[str, Any]) -> Entity:
    aliases = {terms["alias_lang"] or "en": tuple(terms["aliases"] or ())}
    return Entity(terms["id"], {"en": terms["label"]}, aliases=aliases)


def hard_negatives(case: Case, page: WebPage, strangers: list[Entity]) -> Iterator[Case]:
    """Up to five other values from the same page, and the true value said of other subjects."""
    chance = random.Random(case.url + case.statement.property)
    texts = [block.text for block in page.blocks if not block.furniture]
    own = {
        word
        for entity in (case.item, *case.entities[1:])
        for name in entity.names()
        for word in folded_words(name)
    }
    names = sorted(
        {
            name
            for text in texts
            for name in _names(text, page.language)
            if own.isdisjoint(folded_words(name))
        }
    )
    people = [Entity(f"Q{10**9 + chance.randrange(10**9)}", {"en": name}) for name in names]
    true = case.statement.value
    values: list[Value] = list(dict.fromkeys(_other_values(true, texts, page.language)))
    if isinstance(true, EntityId):
        values = [EntityId(entity.id) for entity in people]
    for value in chance.sample(values, min(5, len(values))):
        named = tuple(entity for entity in people if EntityId(entity.id) == value)
        statement = Statement(case.statement.property, value)
        kind = f"another {type(true).__name__}"
        yield replace(
            case, statement=statement, entities=case.entities + named, supported=False, kind=kind
        )
    people = [entity for entity in people if " " in entity.labels["en"]]
    for item in chance.sample(people, min(2, len(people))):
        yield replace(case, item=item, supported=False, kind="a subject named on the page")
    others = [item for item in strangers if item.id != case.item.id]
    for item in chance.sample(others, min(1, len(others))):
        yield replace(case, item=item, supported=False, kind="the subject of another page")


def _names(text: str, language: str) -> Iterator[str]:
    words = Words(text, language)
    for run in name_runs(words, find_markers(words)):
        if run.start or run.end > 1:
            yield text[slice(*words.span(run.start, run.end))]


def _other_values(true: Value, texts: list[str], language: str) -> Iterator[Value]:
    for text in texts:
        if isinstance(true, Time):
            times = (found.value.time for found in find_times(text, language))
            yield from (time for time in times if relate(time, true) is Relation.DIFFERENT)
        elif isinstance(true, Quantity):
            amounts = (found.value for found in find_quantities(text, language))
            yield from (
                Quantity(a.amount, a.unit or true.unit) for a in amounts if a.number != true.number
            )
        elif isinstance(true, String):
            codes = (word.strip(".,()") for word in text.split() if any(map(str.isdigit, word)))
            yield from (
                String(code) for code in codes if folded_words(code) != folded_words(true.text)
            )
