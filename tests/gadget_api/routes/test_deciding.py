from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.api_crash import trial
from core.suggestions.model import Outcome, State
from tests.support.api_client import Api
from tests.support.entities import statement
from tests.support.review import bridge, checked
from tests.support.server import TOKEN
from tests.support.suggestions import PROVENANCE, save, web_reference

A, B = web_reference("https://example.org/a"), web_reference("https://example.net/b")
FOUND = checked(bridge(1, A, B))
FIRST, SECOND = (support.id for support in FOUND.supports)


@pytest.fixture(autouse=True)
def stocked(store):
    save(store, FOUND, bridge(2), bridge(3))


@pytest.fixture
def editors(serve):
    server = serve(shared=True)
    return [Api(server, server.log_in(name)) for name in ("Editor", "OtherEditor")]


def test_a_repeated_decision_is_logged_once_and_can_be_undone(api, store):
    for _ in range(2):
        card = api.decide(FOUND, "reject", reason="wrong-item")
    assert (card["state"], card["decision"]["reason"]) == ("rejected", "wrong-item")
    assert api.get("items/Q1/suggestions")["suggestions"] == []
    assert api.decide(FOUND, "undo")["state"] == "pending"
    assert [old.state for old in store.decisions.of(FOUND.id)] == [State.REJECTED, State.PENDING]


def test_two_editors_at_once_get_one_outcome_and_a_conflict(editors, store):
    def attempt(editor):
        return editor.post("decisions", action="approve", suggestions=[FOUND.id])["conflicts"]

    with ThreadPoolExecutor() as pool:
        conflicts = sorted(pool.map(attempt, editors), key=len)
    [decision] = store.decisions.of(FOUND.id)
    assert conflicts == [{}, {FOUND.id: f"this suggestion was approved by {decision.user} already"}]


@pytest.mark.parametrize("action", ["approve", "reject", "undo"])
def test_nobody_changes_the_rejection_of_another(editors, action):
    editors[0].decide(FOUND, "reject")
    failure = editors[1].decide(FOUND, action, 409, seen="rejected")
    assert failure["suggestion"]["decision"]["user"] == "Editor"


def test_an_approval_is_overruled_only_by_someone_who_saw_it(editors):
    editors[0].decide(FOUND, "approve")
    editors[1].decide(FOUND, "reject", 409)
    editors[1].decide(FOUND, "reject", 409, reference=FIRST)
    assert editors[1].decide(FOUND, "reject", seen="approved")["state"] == "rejected"


def test_one_reference_is_rejected_alone(editors, store):
    editor, other = editors
    card = editor.decide(FOUND, "reject", reference=FIRST, reason="poor-source")
    assert [reference["rejected"] for reference in card["references"]] == [True, False]
    assert (card["state"], store.get(FOUND.id).references) == ("pending", (B,))
    assert editor.items(source="example.org") == []
    assert "only reference" in editor.decide(FOUND, "reject", 400, reference=SECOND)["message"]
    other.decide(FOUND, "undo", 409, reference=FIRST)
    assert editor.decide(FOUND, "undo", reference=FIRST)["basis"] != card["basis"]
    assert editor.items(source="example.org") == ["Q1"]


def test_the_source_that_a_suggestion_consists_of_is_not_rejected_alone(api, store):
    existing = statement("P177", "Q11", id="Q4$1")
    found = bridge(4, A, PROVENANCE, outcome=Outcome.REFERENCE, existing=existing)
    save(store, found)
    assert "only reference" in api.decide(found, "reject", 400, reference=FIRST)["message"]


def test_a_batch_goes_on_past_a_conflict_but_not_past_an_unknown_id(editors):
    editors[1].decide(FOUND, "reject")
    ids = [FOUND.id, bridge(2).id]
    editors[0].post("decisions", 404, action="approve", suggestions=[bridge(3).id, "unknown"])
    reply = editors[0].post("decisions", action="approve", suggestions=ids)
    assert [card["state"] for card in reply["suggestions"]] == ["rejected", "approved"]
    assert (list(reply["conflicts"]), editors[0].items()) == ([FOUND.id], ["Q3"])


def test_an_operator_undoes_all_that_one_user_decided(editors, store):
    vandal, other = editors
    vandal.decide(FOUND, "reject", reference=FIRST)
    vandal.decide(FOUND, "reject")
    vandal.decide(bridge(2), "approve")
    other.decide(bridge(2), "reject", seen="approved")
    other.post("undo", 401, user="Editor")
    assert Api(other.server, TOKEN).post("undo", user="Editor") == {"undone": 2}
    assert (store.get(FOUND.id), store.get(bridge(2).id).state) == (FOUND, State.REJECTED)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"action": "accept"}, 400),
        ({"action": "reject", "reason": "x"}, 400),
        ({"action": "approve", "reference": FIRST}, 400),
        ({"action": "reject", "reference": "unknown"}, 404),
        ({"action": "reject", "padding": "x" * 70_000}, 413),
    ],
)
def test_a_bad_decision_changes_nothing(api, store, body, status):
    api.post(f"suggestions/{FOUND.id}/decision", status, **body)
    assert store.decisions.of(FOUND.id) == []


def test_a_killed_server_loses_nothing_that_it_acknowledged(tmp_path):
    counts = trial(tmp_path / "shared.sqlite", editors=4, pages=12)
    assert counts["acknowledged"]
    faults = ("decisions_lost", "decided_twice", "suggestions_lost", "errors")
    assert [counts[fault] for fault in faults] == [0, 0, 0, 0]
