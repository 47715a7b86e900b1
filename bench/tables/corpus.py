"""The tables that are measured and learned from, and the indexes that they are read against."""

import gzip
import json
import os
import re
import zlib
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from msgspec.structs import replace
from platformdirs import user_cache_path

from bench.data import DATA
from core.documents import parse
from core.documents.files import read_pages
from core.documents.model import Cell, Document, Row
from core.errors import InputError
from core.kb import KnowledgeBase, schema
from core.kb.build import build_index
from core.readers.tables.linked import LinkedTable, link_tables
from core.readers.tables.records import Json
from core.wikibase import Entity, EntityId

WT250 = DATA / "tables" / "wt250.jsonl.gz"
UNLABELLED = DATA / "tables" / "unlabelled.jsonl.gz"
PAGE_FILES = [
    DATA / "wikipedia" / name
    for name in (
        "enwiki-html-2014.jsonl.xz",
        "enwiki-linked-tables.jsonl.gz",
        "enwiki-pages-inferred-titles.xml.bz2",
        "enwiki-pages.xml.bz2",
    )
]
LABELS = Path(__file__).parent / "labels"
DUMPS = {"slice": "slice.json.gz", "union": "union.json.gz", "full": "full-entities.json.bz2"}
FOLDS = 3
UNKNOWN_PAGE = "Q0"  # every page has an item, though these indexes lack most of them


@dataclass(frozen=True)
class Example:
    """A linked table and its acceptable descriptions."""

    id: str
    table: LinkedTable
    golds: Sequence[Json]
    group: str  # tables that are too alike to be tested on each other
    index: str  # the name of the index that it was linked with
    source: str  # such as "250WT, slice"
    fold: int | None = None  # in which it is tested, if in any


def index_path(name: str) -> Path:
    """An index of one of the dumps, built on first use."""
    folder = Path(
        os.environ.get("WIKIGLEAN_TEST_INDEXES") or user_cache_path("wikiglean") / "bench"
    )
    path = folder / f"{name}.sqlite"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        build_index([DATA / "kb" / DUMPS[name]], path)
    return path


@cache
def index(name: str) -> KnowledgeBase:
    return KnowledgeBase.open(index_path(name))


def entities(name: str) -> Iterator[Entity]:
    with closing(schema.connect_read_only(index_path(name))) as connection:
        for (data,) in connection.execute("SELECT data FROM entities"):
            yield schema.decode_entity(data)


def json_lines(path: Path) -> list[Json]:
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


def without_links(document: Document) -> Document:
    tables = [
        replace(table, rows=tuple(Row(tuple(Cell(c.text) for c in r.cells)) for r in table.rows))
        for table in document.tables
    ]
    return Document(document.page, tables)


def record_documents(path: Path, links: bool = True) -> dict[str, Document]:
    documents = {str(raw.id): parse(raw) for raw in read_pages(path)}
    return documents if links else {key: without_links(documents[key]) for key in documents}


def wt250(index_name: str = "slice", links: bool = True) -> Iterator[Example]:
    """The 150 tables with the annotators' descriptions."""
    documents = record_documents(WT250, links)
    for record in json_lines(WT250):
        (table,) = link_tables(documents[record["id"]], index(index_name), rearrange=False)
        group = f"250WT {record['group']}"
        source = f"250WT, {index_name}" if links else "250WT, no links"
        yield Example(
            record["id"], table, record["gold"], group, index_name, source, record["fold"]
        )


def _with_item(document: Document, kb: KnowledgeBase) -> Document:
    page = document.page
    if page.item or not page.site or kb.pages(page.site, [page.title]):
        return document
    return Document(replace(page, item=UNKNOWN_PAGE), document.tables)


def _header_id(table: LinkedTable) -> str:
    header = "|".join(re.sub(r"[\W\d]", "", cell.text) for cell in table.table.header)
    return f"{zlib.crc32(header.encode()):08x}"


def unlabelled(index_name: str = "slice", links: bool = True) -> Iterator[Example]:
    """The 250 tables that came without descriptions, model-labelled."""
    kb, labels = index(index_name), _read_labels("unlabelled.txt")
    for key, document in record_documents(UNLABELLED, links).items():
        (table,) = link_tables(_with_item(document, kb), kb, rearrange=False)
        source = "unlabelled" if links else "unlabelled, no links"
        yield Example(key, table, _golds(labels[key], table), _header_id(table), index_name, source)


def page_documents(path: Path, titles: Container[str] | None = None) -> Iterator[Document]:
    """The pages that have tables: all of them, or those with these titles."""
    for raw in (raw for raw in read_pages(path) if titles is None or raw.page.title in titles):
        try:
            document = parse(raw)
            if document.tables:
                yield document
        except InputError:
            continue


def pages(paths: Sequence[Path] = PAGE_FILES) -> Iterator[Example]:
    """Each page's first table under each header. Most have no description; some, model-labelled."""
    kb, hard, seen = index("union"), _read_labels("hard-pages.txt"), set()
    labels = _read_labels("pages.txt") | hard
    tested = {record["page_title"] for record in json_lines(WT250)}
    documents = (document for path in paths for document in page_documents(path))
    for document in (document for document in documents if document.page.title not in tested):
        for table in link_tables(_with_item(document, kb), kb):
            key = f"{table.page.title}#{_header_id(table)}"
            if key not in seen and table.rows:
                seen.add(key)
                golds = _golds(labels[key], table) if key in labels else ()
                group, source = _header_id(table), "hard pages" if key in hard else "pages"
                yield Example(key, table, golds, group, "union", source, int(group, 16) % FOLDS)


def _read_labels(name: str) -> dict[str, list[str]]:
    lines = (LABELS / name).read_text("utf-8").splitlines()
    fields = (line.split("|") for line in lines if not line.startswith("#"))
    return {key.strip(): rest for key, *rest in fields}


def _golds(label: list[str], table: LinkedTable) -> list[Json]:
    """A line of labels as two descriptions: with its optional statements, and without."""
    types = dict(entry.split("=") for entry in label[0].split())
    roles = {
        role: node.value.id for node, role in table.context if isinstance(node.value, EntityId)
    }

    def node(name: str) -> Json:
        return {"col": int(name)} if name.isdigit() else {"entity": roles.get(name, name)}

    every, required = [], []
    for text in filter(str.strip, label[1].split(";")):
        subject, property_id, value, *rest = names = text.strip(" ?").split()
        if {"page", "office"}.intersection(names) <= roles.keys():
            qualifiers = [
                [key, node(name)] for key, name in zip(rest[::2], rest[1::2], strict=True)
            ]
            ends = {"subject": node(subject), "property": property_id, "value": node(value)}
            every.append(ends | {"qualifiers": qualifiers})
            if "?" not in text:
                required.append(every[-1])
    return [{"types": types, "statements": statements} for statements in (every, required)]
