import json

import pytest

from core.suggestions.model import State
from core.suggestions.store import Decision
from tests.support.entities import statement
from tests.support.suggestions import save, suggestion

LINES = """{"item": 7, "judgments": [["a", 1], ["b", 1], [3, 0]], "gold": 0}

{"item": "é", "judgments": [["a", "yes"]]}
{"item": "unjudged", "judgments": []}
{"item": "é", "judgments": [["b", null], [3.0, null]]}
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_each_item_gets_one_line(wikiglean, tmp_path, encoding, newline):
    (tmp_path / "j.jsonl").write_text(LINES, encoding, newline=newline)
    result = wikiglean("judgments", tmp_path / "j.jsonl", "--json", "--offline")
    records = list(map(json.loads, result.stdout.splitlines()))
    assert [(r["item"], r["label"]) for r in records] == [(7, 1), ("é", None), ("unjudged", None)]
    assert [record["confidence"] > 0.5 for record in records] == [True, True, False]
    assert wikiglean("judgments", tmp_path / "j.jsonl").stdout.startswith("7\t1\t")


@pytest.mark.parametrize("line", ["{", '{"item": 1}', '{"item": 1, "judgments": [["a"]]}'])
def test_a_bad_line_is_named_and_nothing_is_printed(wikiglean, tmp_path, line):
    (tmp_path / "j.jsonl").write_text(LINES + line)
    result = wikiglean("judgments", tmp_path / "j.jsonl", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "j.jsonl, line 6: not an item" in result.stderr


def test_it_needs_a_file_or_the_reviews(wikiglean):
    assert wikiglean("judgments").exit_code == 2


def test_disputed_reviews_are_listed(wikiglean, store, store_path):
    disputed, agreed = (suggestion(item, statement("P177", "Q11")) for item in ("Q1", "Q2"))
    save(store, disputed, agreed)
    for found in (disputed, agreed):
        store.decisions.record(Decision(found.id, State.APPROVED, "A"))
    store.decisions.record(Decision(disputed.id, State.REJECTED, "B"))
    result = wikiglean("judgments", "--reviews", "--db", store_path, "--json")
    assert json.loads(result.stdout) == {
        "item": disputed.id,
        "label": "right",
        "confidence": 0.5,
        "state": "rejected",
        "judgments": [["A", "right"], ["B", "wrong"]],
    }
    text = wikiglean("judgments", "--reviews", "--db", store_path).stdout
    assert text.endswith("Q1 P177, now rejected: A says right, B says wrong\n")
