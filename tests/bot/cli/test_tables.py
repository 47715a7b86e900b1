import json

import pytest

from core.kb.build import build_index
from core.wikibase.json import entity_to_json
from tests.support.entities import item, prop
from tests.support.tables import wikitable

FILMS = {"Heron": "Ann Lee", "Crane": "Bo Kim", "Stork": "Cy Roe"}
RECORD = {
    "id": "films",
    "header": ["Film", "Director"],
    "rows": [list(row) for row in FILMS.items()],
    "links": [[n, c, None, None, f"Q{c + 1}{n}", None] for n in range(3) for c in range(2)],
}


@pytest.fixture
def tables(wikiglean, tmp_path):
    entities = [prop("P57", "director")]
    for n, (film, person) in enumerate(FILMS.items()):
        entities.append(item(f"Q1{n}", film, description="film", enwiki=film, P57=f"Q2{n}"))
        entities.append(item(f"Q2{n}", person, description="film director", enwiki=person))
    lines = ",\n".join(json.dumps(entity_to_json(entity)) for entity in entities)
    (tmp_path / "dump.json").write_text(f"[\n{lines}\n]\n")
    build_index([tmp_path / "dump.json"], tmp_path / "kb.sqlite", workers=1)

    def run(name, text, *options):
        (tmp_path / name).write_text(text, "utf-8")
        return wikiglean("tables", tmp_path / name, "--kb", tmp_path / "kb.sqlite", *options)

    return run


@pytest.mark.parametrize(
    ("record", "options"), [(RECORD, []), (RECORD | {"links": []}, []), (RECORD, ["--plain"])]
)
def test_a_record_comes_back_with_its_description(tables, record, options):
    line = json.loads(tables("t.jsonl", json.dumps(record), "--json", *options).stdout)
    assert [line[key] for key in ("id", "header", "rows")] == [
        "films",
        RECORD["header"],
        RECORD["rows"],
    ]
    (statement,) = line["statements"]
    assert (statement["subject"], statement["property"], statement["value"]) == (
        {"col": 0},
        "P57",
        {"col": 1},
    )
    assert statement["confidence"] > 0.5


def test_every_table_has_a_line_and_records_keep_their_columns(tables):
    wrapped = {"id": 7, "header": ["A", "B", "A", "B"], "rows": [["1", "2", "3", "4"]]}
    empty = {"id": "empty", "header": [], "rows": []}
    result = tables("t.jsonl", f"{json.dumps(wrapped)}\nnonsense\n{json.dumps(empty)}\n", "--json")
    lines = list(map(json.loads, result.stdout.splitlines()))
    assert [(line["id"], line["header"]) for line in lines] == [
        ("7", wrapped["header"]),
        ("empty", []),
    ]
    assert "line 2" in result.stderr


def test_a_page_is_described_in_words(tables):
    rows = (f"[[{film}]]\x1b[2J | [[{person}]]" for film, person in FILMS.items())
    shown = tables("Birds.wiki", "== Films ==\n" + wikitable("Film | Director", *rows)).stdout
    assert "Birds#1 › Films" in shown
    assert "[Film] → director (P57) → [Director]" in shown
    assert "of 3 rows, Wikidata agrees with 3" in shown
    assert "→ director (P57) → Ann Lee" in shown
    assert "\x1b" not in shown


def test_a_spreadsheet_of_names(tables):
    text = "Film,Director\n" + "".join(f"{film},{person}\n" for film, person in FILMS.items())
    assert "Wikidata agrees with 3" in tables("films.csv", text).stdout


def test_a_file_of_another_kind_is_one_line(tables):
    result = tables("t.jsonl", "nonsense\n")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
