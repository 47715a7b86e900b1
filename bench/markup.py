"""The markup reader on the saved pages. `python -m bench.markup INDEX [--list]`

INDEX is one of the union. The items that cite the pages are added to a copy of it. A seeded sample
of what is read, before vetting, is held against the labels in markup_labels.txt.
"""

import argparse
import random
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bench.subjects_data import SavedPage, load
from bot.sites.opening import open_page
from core.documents.model import Page, RawPage
from core.kb import KnowledgeBase, schema
from core.literals import describe_value
from core.readers import Guidance, markup
from core.references.tiers import load_tiers
from core.suggestions.model import Candidate, Drop, suggestion_id
from core.suggestions.vet import named_ids
from core.wikibase import Entity

_SAMPLE = 100
_LABELS = Path(__file__).with_name("markup_labels.txt")


def _extended(index: Path, copy: Path, entities: dict[str, Entity]) -> KnowledgeBase:
    rows = schema.Rows()
    with KnowledgeBase.open(index) as kb:
        for key, entity in entities.items():
            known = kb.entity(key) or entity
            parts = ("labels", "aliases", "statements")
            rows.add(replace(known, **{p: getattr(entity, p) | getattr(known, p) for p in parts}))
    shutil.copy(index, copy)
    with closing(sqlite3.connect(copy)) as connection, connection:
        rows.write(connection)
    return KnowledgeBase.open(copy)


def _read(pages: list[SavedPage], kb: KnowledgeBase, tally: Counter[str]) -> Iterator[Candidate]:
    for saved in pages:
        raw = RawPage(Page(saved.url, url=saved.url), "html", saved.html)
        document = open_page(raw, kb, load_tiers())
        if item := document.page.item:
            tally["pages resolved"] += 1
            if item not in saved.cited_by:
                print("resolved to an item that does not cite it:", item, saved.url)
        for found in markup.read(document, kb, Guidance()):
            if isinstance(found, Drop):
                tally[f"values {found.reason}"] += 1
            else:
                yield found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path)
    parser.add_argument("--list", action="store_true", help="print the sample")
    options = parser.parse_args()
    pages, items, named = load()
    lines = (line.split() for line in _LABELS.read_text().splitlines() if line[:1] != "#")
    labels = {key: label for key, label, *_ in lines}
    tally: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        kb = _extended(options.index, Path(folder, "kb.sqlite"), named | items)
        read = {suggestion_id(c.item, c.statement): c for c in _read(pages, kb, tally)}
        for key in random.Random(0).sample(sorted(read), _SAMPLE):
            tally[f"sample {labels.get(key, 'unlabelled')}"] += 1
            if options.list:
                print(key, labels.get(key, "?"), _in_words(read[key], kb))
    print(len(read), "statements:", dict(Counter(c.statement.property for c in read.values())))
    print(dict(tally))


def _in_words(candidate: Candidate, kb: KnowledgeBase) -> str:
    statement, evidence = candidate.statement, candidate.evidence
    names = kb.labels(named_ids(candidate.item, statement), "en")
    value = describe_value(statement.value, names, "en")
    site = (evidence.url or "").split("/")[2]
    return f"{names[candidate.item]} {statement.property} {value} <- {evidence.passage} ({site})"


if __name__ == "__main__":
    main()
