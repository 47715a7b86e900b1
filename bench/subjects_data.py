"""The saved reference pages, and items made from the Wikidata statements that cite them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bench.data import DATA
from core.compression import open_compressed
from core.kb import KnowledgeBase
from core.kb.build import build_index
from core.wikibase import Entity, EntityId, Statement, String, Time, Value
from core.wikibase.json import entity_to_json

_YEARS = re.compile(r"\b(\d{4}) ?[-–] ?(\d{4})\b")


class SavedPage(NamedTuple):
    url: str
    html: str
    cited_by: frozenset[str]


def load() -> tuple[list[SavedPage], dict[str, Entity], dict[str, Entity]]:
    """The pages, the items that cite them (without identifiers), and the entities those name."""
    records = [
        *_lines("verify/wtr.jsonl.gz"),
        *_lines("verify/cited-statements-unlabelled.jsonl.gz"),
    ]
    by_item, by_page = defaultdict(list), defaultdict(set)
    named = {}
    for record in records:
        by_item[record["subject"]["id"]].append(record)
        by_page[record["page"]].add(record["subject"]["id"])
        named[record["property"]["id"]] = _entity(record["property"], {}, record["datatype"])
        if record["datatype"] == "wikibase-item":
            named[record["object"]["id"]] = _entity(record["object"], {})
    pages = [
        SavedPage(page["url"], page["html"], frozenset(by_page[page["page"]]))
        for name in ("wtr-pages", "more-reference-pages")
        for page in _lines(f"pages/{name}.jsonl.xz")
    ]
    items = {key: _entity(own[0]["subject"], _statements(own)) for key, own in by_item.items()}
    return pages, items, named


def index(entities: Iterable[Entity], path: Path, *dumps: Path) -> KnowledgeBase:
    """An index of the entities, beside those in some dumps."""
    own = path.with_suffix(".json")
    lines = ",\n".join(json.dumps(entity_to_json(entity)) for entity in entities)
    own.write_text(f"[\n{lines}\n]\n")
    build_index([*dumps, own], path)
    return KnowledgeBase.open(path)


def _lines(name: str) -> Iterator[Any]:
    with open_compressed(DATA / "text" / name) as stream:
        yield from map(json.loads, stream)


def _entity(
    terms: Any, statements: dict[str, tuple[Statement, ...]], datatype: str | None = None
) -> Entity:
    return Entity(
        terms["id"],
        {"en": terms["label"]},
        {"en": terms["description"]} if terms["description"] else {},
        {"en": tuple(terms["aliases"])} if terms["aliases"] else {},
        statements,
        datatype=datatype,
    )


def _statements(records: list[Any]) -> dict[str, tuple[Statement, ...]]:
    """Years of life in the description stand in for statements that the records leave out."""
    found: dict[str, dict[Statement, None]] = defaultdict(dict)
    for record in records:
        if value := _value(record):
            key = record["property"]["id"]
            found[key][Statement(key, value, record["datatype"])] = None
    years = _YEARS.search(records[0]["subject"]["description"] or "")
    if years and int(years[2]) - int(years[1]) > 15:
        for key, year in zip(("P569", "P570"), years.groups(), strict=True):
            found.setdefault(key, {Statement(key, Time.of(int(year)), "time"): None})
    if found.keys() & {"P569", "P570", "P21"}:
        found.setdefault("P31", {Statement("P31", EntityId("Q5"), "wikibase-item"): None})
    return {key: tuple(group) for key, group in found.items()}


def _value(record: Any) -> Value | None:
    value = record["value"]
    match record["datatype"]:
        case "wikibase-item":
            return EntityId(record["object"]["id"])
        case "time":
            return Time(value["time"], value["precision"], value["calendarmodel"].split("/")[-1])
        case "string":
            return String(value)
    return None
