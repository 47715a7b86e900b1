"""Bridges in tables whose headers tell the reader nothing."""

import json

from core.wikibase.json import entity_to_json
from tests.support.entities import item, prop

BRIDGE, RIVER, TOWN = "Q1", "Q2", "Q3"
ENTITIES = [
    prop("P31", "instance of", "wikibase-item"),
    prop("P177", "crosses", "wikibase-item"),
    prop("P138", "named after", "wikibase-item"),
    prop("P571", "inception", "time"),
    prop("P580", "start time", "time"),
    item(BRIDGE, "bridge"),
    item(RIVER, "river"),
    item(TOWN, "town"),
    *(item(f"Q1{n}", f"Span {c}", enwiki=f"Span {c}", P31=BRIDGE) for n, c in enumerate("ABCDE")),
    item("Q20", "Alde", enwiki="Alde", P31=RIVER),
    item("Q21", "Bure", enwiki="Bure", P31=RIVER),
    item("Q22", "Colne", enwiki="Colne (river)", P31=RIVER),
    item("Q30", "Colne", enwiki="Colne (town)", P31=TOWN),
]
ROWS = ["[[Span A]] || [[Alde]] || 1901", "[[Span B]] || [[Bure]] || 1902"]
MORE_ROWS = ["[[Span D]] || [[Alde]] || 1904", "[[Span E]] || [[Bure]] || 1905"]


def table(rows=ROWS, heading="Open"):
    body = "".join(f"|-\n| {row}\n" for row in rows)
    return f'== {heading} ==\n{{| class="wikitable"\n! Alpha !! Beta !! Gamma\n{body}|}}\n'


def rule(key, value=1, **more):
    return {"subject": 0, "property": key, "value": value, **more}


class Spans:
    """An index, and runs against it."""

    def __init__(self, folder, wikiglean, db):
        self.folder, self.wikiglean, self.db = folder, wikiglean, db
        self.index, dump = folder / "spans.sqlite", folder / "spans.json"
        dump.write_text("\n".join(json.dumps(entity_to_json(entity)) for entity in ENTITIES))
        assert wikiglean("index", dump, "--kb", self.index).exit_code == 0

    def run(self, text, name="Spans of 1990.wiki", *options, server=None):
        (path := self.folder / name).write_text(text)
        to = ["--server", server.url, "--no-fetch"] if server else ["--offline", "--db", self.db]
        return self.wikiglean("run", path, "--readers", "tables", "--kb", self.index, *to, *options)
