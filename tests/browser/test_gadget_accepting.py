"""Accepting makes one edit, once, and never undoes anyone's."""

import json
import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from core.suggestions.model import State
from core.wikibase import EntityId, Time
from core.wikibase.json import statement_to_json
from tests.browser.curie import (
    BORN_IN_1867,
    BORN_IN_WARSAW,
    CONFLICT,
    CURIE,
    NEW,
    REFERENCE,
    REFINEMENT,
    store_all,
)
from tests.browser.driving import button
from tests.support.suggestions import PROVENANCE, web_reference

pytestmark = pytest.mark.usefixtures("curie_on_wiki")


def statements(wiki, suggestion):
    return wiki.entity(CURIE).statements.get(suggestion.statement.property, ())


def editors(wiki):
    return [revision["user"] for revision in wiki.history(CURIE) if revision["user"] != "Admin"]


def credited(store, suggestion):
    decisions = store.decisions.of(suggestion.id)
    return [decision.user for decision in decisions if decision.state is State.ACCEPTED]


def other_editor_saves(wiki, statement):
    claim = json.dumps(statement_to_json(statement))
    wiki.account("OtherEditor").write(action="wbsetclaim", claim=claim)


def test_each_outcome_is_one_edit_by_the_editor_with_no_reload(gadget, wiki, store):
    suggestions = NEW, REFERENCE, REFINEMENT, CONFLICT
    store_all(store, *suggestions)
    gadget.open(CURIE)
    gadget.tab.evaluate("window.isSamePage = true")
    for suggestion in suggestions:
        name = "Add beside the present value" if suggestion is CONFLICT else "Accept"
        expect(gadget.press(suggestion, name)).to_contain_text("Savedby Editor")

    assert gadget.tab.evaluate("window.isSamePage")
    assert editors(wiki) == ["Editor"] * 4
    assert [credited(store, suggestion) for suggestion in suggestions] == [["Editor"]] * 4
    (award,) = statements(wiki, NEW)
    assert award.qualifier_values("P585") == [Time.of(1911)]
    (birthplace,) = statements(wiki, REFERENCE)
    (birth,) = statements(wiki, REFINEMENT)
    assert (birth.id, birth.value) == (BORN_IN_1867.id, Time.of(1867, 11, 7))
    assert [len(saved.references) for saved in (award, birthplace, birth)] == [1, 1, 1]
    assert [s.value for s in statements(wiki, CONFLICT)] == [EntityId("Q90"), EntityId("Q388949")]

    edits = wiki.history(CURIE)[-4:]
    batches = {re.search(r"wikiglean .*editgroups/b/CB/(\w+)", e["comment"])[1] for e in edits}
    assert len(batches) == 1
    diff = gadget.card(REFINEMENT).get_by_role("link", name="View the edit")
    expect(diff).to_have_attribute("href", f"{wiki.url}/index.php?diff={edits[2]['revid']}")


def test_clicking_again_and_reloading_duplicates_nothing(gadget, wiki, store):
    store_all(store, NEW, REFERENCE)
    gadget.open(CURIE)
    button(gadget.card(NEW), "Accept").evaluate("(it) => { it.click(); it.click(); }")
    expect(gadget.card(NEW)).to_have_attribute("data-state", "accepted")
    # The second half of a slow double click lands on whatever has moved under the pointer.
    button(gadget.card(REFERENCE), "Accept").dispatch_event("click", {"detail": 2})
    assert gadget.card(REFERENCE).get_attribute("aria-busy") is None

    gadget.open(CURIE)
    expect(gadget.panel.get_by_role("article")).to_have_count(1)
    assert len(wiki.writes) == 1
    assert [len(saved.references) for saved in statements(wiki, NEW)] == [1]


def test_trying_again_after_a_lost_reply_makes_no_second_edit(gadget, wiki, store, console):
    suggestions = NEW, REFERENCE, REFINEMENT
    store_all(store, *suggestions)
    console.expect("ERR_EMPTY_RESPONSE")
    gadget.open(CURIE)
    for suggestion in suggestions:
        wiki.fail("lost")
        expect(gadget.press(suggestion, "Accept")).to_contain_text("The wiki did not answer")
        expect(gadget.press(suggestion, "Accept")).to_have_attribute("data-state", "accepted")
        assert credited(store, suggestion) == ["Editor"]
    assert len(wiki.writes) == 3


def test_an_edit_that_was_never_reported_is_found_at_the_next_look(gadget, wiki, store):
    store_all(store, NEW, REFERENCE)
    gadget.open(CURIE)
    gadget.tab.route("**/acceptance*", lambda route: None)
    with gadget.tab.expect_request("**/acceptance*"):
        button(gadget.card(NEW), "Accept").click()
    gadget.tab.goto("about:blank")
    assert credited(store, NEW) == []

    gadget.open(CURIE)
    expect(gadget.card(NEW)).to_have_count(0)
    assert credited(store, NEW) == editors(wiki) == ["Editor"]


def test_a_change_between_the_plan_and_the_edit_survives(gadget, wiki, store, console):
    store_all(store, REFINEMENT, REFERENCE)
    console.expect(412)
    gadget.open(CURIE)
    theirs = web_reference("https://example.net/warsaw")
    birthplace = replace(BORN_IN_WARSAW, references=(theirs,))
    wiki.fail(lambda: other_editor_saves(wiki, birthplace))
    gadget.press(REFERENCE, "Accept")
    birth = replace(BORN_IN_1867, rank="preferred", references=(PROVENANCE,))
    wiki.fail(lambda: other_editor_saves(wiki, birth))
    gadget.press(REFINEMENT, "Accept")

    assert editors(wiki) == ["OtherEditor", "Editor"] * 2
    assert [len(saved.references) for saved in statements(wiki, REFERENCE)] == [2]
    (saved,) = statements(wiki, REFINEMENT)
    assert (saved.value, saved.rank) == (Time.of(1867, 11, 7), "preferred")
    assert len(saved.references) == 2


def test_what_changed_since_it_was_shown_is_not_saved_unseen(gadget, wiki, store):
    store_all(store, NEW, REFERENCE)
    gadget.open(CURIE)
    other_editor_saves(wiki, replace(BORN_IN_WARSAW, references=REFERENCE.references))
    expect(gadget.press(REFERENCE, "Accept")).to_contain_text("No longer needed")

    undated = replace(NEW.statement, id=BORN_IN_WARSAW.id[:-1] + "9", qualifiers=())
    other_editor_saves(wiki, undated)
    card = gadget.press(NEW, "Accept")
    expect(card).to_contain_text("Please look again")
    expect(card).to_contain_text("Adds detail")
    assert wiki.writes == []

    gadget.press(NEW, "Accept")
    (saved,) = statements(wiki, NEW)
    assert (saved.id, saved.qualifier_values("P585")) == (undated.id, [Time.of(1911)])


def test_a_failure_says_what_happened_and_the_suggestion_stays(gadget, wiki, store, console):
    store_all(store, NEW, REFINEMENT)
    console.expect(403, 429, 503)
    gadget.open(CURIE)
    for suggestion, fault, words in [
        (NEW, "protected", "this item is protected"),
        (NEW, "blocked", "you are blocked"),
        (NEW, "ratelimited", "faster than the wiki allows"),
        (NEW, "readonly", "takes no edits at the moment"),
        (NEW, 429, "faster than the wiki allows"),
        (NEW, 503, "The wiki did not answer"),
        (NEW, 403, "the wiki refused the edit. 403"),
        (REFINEMENT, "protected", "this item is protected"),
        (REFINEMENT, "blocked", "you are blocked"),
        (REFINEMENT, "ratelimited", "faster than the wiki allows"),
        (REFINEMENT, 503, "The wiki did not answer"),
    ]:
        wiki.fail(fault)
        expect(gadget.press(suggestion, "Accept").get_by_role("alert")).to_contain_text(words)
        assert store.get(suggestion.id).state is State.PENDING
    assert editors(wiki) == []
    expect(gadget.press(NEW, "Accept")).to_have_attribute("data-state", "accepted")


def test_a_server_that_is_down_is_named_and_can_be_tried_again(gadget, wiki, store, console):
    store_all(store, NEW)
    console.expect("ERR_CONNECTION_REFUSED")

    def refuse_once(path):
        gadget.tab.route(f"**/{path}?*", lambda route: route.abort("connectionrefused"), times=1)

    refuse_once("recheck")
    gadget.open(CURIE)
    expect(gadget.panel.get_by_role("alert")).to_contain_text("server at localhost")
    button(gadget.panel, "Try again").click()
    refuse_once("edit")
    expect(gadget.press(NEW, "Accept").get_by_role("alert")).to_contain_text("did not answer")
    assert wiki.writes == []
    refuse_once("acceptance")
    expect(gadget.press(NEW, "Accept")).to_contain_text("Saved")
    assert editors(wiki) == ["Editor"]


def test_nothing_is_saved_unless_the_editor_is_still_logged_in(gadget, wiki, store):
    store_all(store, NEW, REFINEMENT)

    def both_are_refused():
        for suggestion in (NEW, REFINEMENT):
            alert = gadget.press(suggestion, "Accept").get_by_role("alert")
            expect(alert).to_contain_text("you are logged out")

    gadget.open(CURIE)
    gadget.log_in("OtherEditor")
    both_are_refused()
    gadget.tab.context.clear_cookies()
    both_are_refused()
    gadget.open(CURIE)
    both_are_refused()
    assert editors(wiki) == []
    assert not any(request.statement for request in wiki.requests)
