import threading

import pytest

from core.suggestions.model import State
from core.wikibase import Time
from tests.support.entities import item, statement
from tests.support.quickstatements_standin import TOKEN, USER, QuickStatements
from tests.support.suggestions import save, suggestion, web_reference

PLAIN = statement("P177", "Q11")


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("WIKIGLEAN_QUICKSTATEMENTS_TOKEN", TOKEN)
    with QuickStatements() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def hand_over(upload, service):
    return lambda *more: upload(
        "--quickstatements", USER, "--quickstatements-api", service.api, *more
    )


def during(start, end):
    return statement("P177", "Q11", P580=Time.of(start), P582=Time.of(end))


def test_approved_suggestions_are_handed_over_once(store, approve, service, hand_over):
    approve(suggestion("Q1", PLAIN))
    save(store, suggestion("Q2", PLAIN))
    hand_over()
    assert service.batches == []
    assert "/#/batch/1" in hand_over("--yes").stderr
    hand_over("--yes")
    assert service.batches == ["Q1\tP177\tQ11\tS143\tQ328\n"]


def test_what_would_merge_on_the_live_item_is_held_back(wiki, approve, service, hand_over):
    approve(suggestion("Q1", during(1900, 1910)), suggestion("Q2", PLAIN))
    wiki.add(item("Q1", P177=during(1930, 1940)), item("Q2", P177=PLAIN))
    result = hand_over("--yes")
    assert "would merge" in result.stdout
    assert service.batches == []


@pytest.mark.parametrize(
    ("token", "status", "message"),
    [("wrong", 200, "do not match"), ("", 200, "_TOKEN"), (TOKEN, 504, "look at your batches")],
)
def test_a_failure_is_not_remembered(
    store, approve, service, hand_over, monkeypatch, token, status, message
):
    approve(suggestion("Q1", PLAIN))
    monkeypatch.setenv("WIKIGLEAN_QUICKSTATEMENTS_TOKEN", token)
    service.http_status = status
    result = hand_over("--yes")
    assert (result.exit_code, store.exports.awaited()) == (1, {})
    assert message in result.stderr.splitlines()[-1]
    assert len(service.batches) <= 1


def test_ids_of_another_wikibase_do_not_go_to_wikidata(upload):
    assert "edits Wikidata" in upload("--quickstatements", USER).stderr


def test_what_was_exported_is_found_later(wiki, store, store_path, upload, wikiglean):
    source = web_reference("https://example.org/")
    exported = [suggestion("Q1", PLAIN), suggestion("Q2", PLAIN, source), suggestion("Q3", PLAIN)]
    save(store, *exported)
    wikiglean("export", "--db", store_path)
    wiki.add(item("Q1", P177=PLAIN), item("Q2", P177=PLAIN))  # Q2 still lacks the source
    assert "Found 1 on the wiki; 2 exported" in upload("--find-exported").stderr
    states = [store.get(each.id).state for each in exported]
    assert (states, wiki.writes) == ([State.ACCEPTED, State.PENDING, State.PENDING], [])
