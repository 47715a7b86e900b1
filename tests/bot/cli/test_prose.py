"""`facts`, `triggers` and `train`."""

import json

import pytest

from core.documents import parse
from core.documents.files import read_pages
from core.kb import KnowledgeBase
from core.kb.build import build_index
from core.readers import Guidance
from core.readers.prose import read
from core.suggestions.model import Candidate
from core.wikibase import EntityId
from core.wikibase.json import entity_to_json
from tests.support.entities import item
from tests.support.prose import SHIPS, worded

SHIP_NAMES = [f"Her{letter}n" for letter in "abcdefghijko"]


@pytest.fixture(autouse=True)
def no_default_index(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def write(tmp_path, name, records):
    (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return tmp_path / name


def lines(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def index(tmp_path):
    ships = [
        item(f"Q{10 + n}", f"HMS {name}", description="ship", enwiki=f"HMS {name}", P1071="Q1")
        for n, name in enumerate(SHIP_NAMES)
    ]
    towns = [
        item(f"Q{n}", name, description="city", enwiki=name)
        for n, name in ((1, "Belfast"), (2, "Leeds"))
    ]
    dump = write(tmp_path, "dump.json", map(entity_to_json, ships + towns))
    build_index([dump], tmp_path / "index.sqlite")
    return tmp_path / "index.sqlite"


@pytest.fixture
def ship_pages(tmp_path):
    text = "'''HMS {0}''' was launched at the yard of a firm from [[Leeds]], in [[Belfast]]."
    pages = [{"title": f"HMS {name}", "wikitext": text.format(name)} for name in SHIP_NAMES]
    return write(tmp_path, "ships.jsonl", pages)


@pytest.fixture
def frames(tmp_path):
    (tmp_path / "ships.toml").write_text(SHIPS)
    return tmp_path / "ships.toml"


def test_facts_gives_a_line_for_each_text_with_or_without_an_index(wikiglean, tmp_path, index):
    texts = [{"id": "a", "text": "It rained. She was born in Leeds."}, {"id": 0, "text": ""}]
    file = write(tmp_path, "texts.jsonl", texts)
    for options, linked in (((), None), (("--kb", index), "Q2")):
        first, second = lines(wikiglean("facts", file, "--json", "--offline", *options))
        (fact,) = first["facts"]
        assert (first["id"], fact["property"], fact["qualifiers"]) == ("a", "P19", [])
        assert fact["subject"] == {"start": 11, "end": 14, "item": None, "text": "She"}
        assert fact["value"] == {"start": 27, "end": 32, "item": linked, "text": "Leeds"}
        assert second == {"id": 0, "facts": []}
    assert (
        lines(wikiglean("facts", file, "--json", "--offline", "--min-confidence", 1))[0]["facts"]
        == []
    )


def test_facts_reads_a_page_for_a_person(wikiglean, tmp_path, index, frames):
    (tmp_path / "HMS Heron.wiki").write_text("'''HMS Heron''' was launched at [[Leeds]] in 1911.")
    result = wikiglean("facts", "HMS Heron.wiki", "--offline", "--kb", index, "--frames", frames)
    assert "HMS Heron (Q21) — launch, P1071 → Leeds (Q2); P585 1911" in result.stdout


def test_facts_skips_a_bad_line(wikiglean, tmp_path):
    (tmp_path / "texts.jsonl").write_text('\ufeff{"text": "Hello."}\r\n\n{"text": 3}\n{oops\n')
    result = wikiglean("facts", "texts.jsonl", "--json", "--offline")
    assert lines(result) == [{"id": 1, "facts": []}]
    assert "line 3" in result.stderr
    assert "line 4" in result.stderr


def test_triggers_shows_what_has_no_frame_and_what_it_lines_up_with(wikiglean, tmp_path, index):
    texts = [
        "'''HMS Heron''' was christened. HMS Heron was launched at [[Belfast]] and launched.",
        "It sank.",
    ]
    file = write(
        tmp_path, "pages.jsonl", [{"title": "HMS Heron", "wikitext": text} for text in texts]
    )
    first, second = lines(wikiglean("triggers", file, "--json", "--offline", "--kb", index))
    assert (first["forms"], first["frames"], first["properties"]) == (
        ["launched"],
        [],
        {"P1071": 1},
    )
    assert (second["forms"], second["frames"]) == (["christened"], ["baptism"])
    assert len(lines(wikiglean("triggers", file, "--json", "--offline", "--new"))) == 1


def learned(wikiglean, tmp_path, frames):
    text = "HMS Tern was launched at the yard of a firm from York, in Glasgow."
    file = write(tmp_path, "texts.jsonl", [{"id": "a", "text": text}])
    (line,) = lines(
        wikiglean(
            "facts", file, "--json", "--offline", "--frames", frames, "--model", "ships.model"
        )
    )
    return [worded(fact) for fact in line["facts"] if fact["property"] == "P1071"]


def test_train_learns_a_new_frame_from_labels(wikiglean, tmp_path, frames):
    texts = [
        f"HMS {name} was launched at the yard of a firm from Leeds, in Belfast."
        for name in SHIP_NAMES
    ]
    labelled = [
        {
            "text": t,
            "frame": "launch",
            "roles": {"ship": [[0, t.index(" was")]], "yard": [[len(t) - 8, len(t) - 1]]},
        }
        for t in texts
    ]
    file = write(tmp_path, "labelled.jsonl", labelled)
    assert (
        wikiglean("train", file, "--frames", frames, "--out", "ships.model", "--offline").exit_code
        == 0
    )
    assert learned(wikiglean, tmp_path, frames) == ["HMS Tern P1071 Glasgow"]


def test_train_learns_it_from_the_index_alone(wikiglean, tmp_path, frames, index, ship_pages):
    options = ["--frames", frames, "--kb", index, "--out", "ships.model", "--offline"]
    assert "launch ship P1071 yard" in wikiglean("train", "--distant", ship_pages, *options).stderr
    assert learned(wikiglean, tmp_path, frames) == ["HMS Tern P1071 Glasgow"]
    guidance = Guidance(frames=frames, prose_model=tmp_path / "ships.model")
    with KnowledgeBase.open(index) as kb:
        found = read(parse(next(read_pages(ship_pages))), kb, guidance)
        sure = [c.statement.value for c in found if isinstance(c, Candidate) and c.confidence > 0.8]
    assert sure == [EntityId("Q1")]


@pytest.mark.parametrize(
    ("line", "arguments", "message"),
    [
        ({"roles": {"child": [[0, 3]]}}, [], "too little to learn from"),
        (
            {"roles": {"child": [[0, 99]]}},
            [],
            "line 1: not a labelled sentence: a span of the role 'child'",
        ),
        ({"roles": {"baby": []}}, [], "has no role 'baby'"),
        ({"roles": {}, "frame": "launch"}, [], "there is no frame 'launch'"),
        ({"roles": {}}, ["--out", "labelled.jsonl"], "would overwrite an input"),
    ],
)
def test_train_names_a_mistake(wikiglean, tmp_path, line, arguments, message):
    file = write(tmp_path, "labelled.jsonl", [{"text": "Ann was born.", "frame": "birth"} | line])
    result = wikiglean("train", file, "--out", "new.model", "--offline", *arguments)
    assert result.exit_code in (1, 2)
    assert message in result.stderr
    assert not (tmp_path / "new.model").exists()


@pytest.mark.parametrize("command", ["facts", "run"])
def test_a_bad_model_is_named_at_once(wikiglean, command, ship_pages, frames, index):
    result = wikiglean(command, ship_pages, "--model", frames, "--kb", index, "--offline")
    assert result.exit_code == 1
    assert "is not a model from `wikiglean train`" in result.stderr
