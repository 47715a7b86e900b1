"""The queue, the table and the dashboard."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from core.suggestions.model import Evidence, Outcome, State, Support
from core.suggestions.store import Decision
from core.wikibase import Reference
from tests.browser.curie import (
    ALL,
    BORN_IN_WARSAW,
    CONFLICT,
    CURIE,
    LIST,
    NEW,
    OF_PIERRE,
    PHYSICS,
    REFERENCE,
    REFINEMENT,
    WIKIPEDIA_ONLY,
    listed,
    store_all,
    suggest,
)
from tests.browser.driving import button, card_of
from tests.support.entities import item, statement


def press(tab, key, then):
    tab.keyboard.press(key)
    expect(card_of(tab, then)).to_be_focused()


def states(store, *suggestions):
    return [store.get(suggestion.id).state for suggestion in suggestions]


def laureates(count):
    rows = [(f"Q{number}", listed(1903, f"Row {number}", "Physics")) for number in range(1, count)]
    return [OF_PIERRE, *(suggest(PHYSICS, 0.9, row, subject=subject) for subject, row in rows)]


def test_the_queue_is_worked_by_keyboard(tab, serve, store):
    order = NEW, REFINEMENT, REFERENCE, CONFLICT
    store_all(store, *order)
    tab.goto(serve().url)
    expect(card_of(tab, NEW)).to_be_focused()
    press(tab, "a", then=REFINEMENT)
    press(tab, "s", then=REFERENCE)
    press(tab, "4", then=CONFLICT)
    expect(tab.locator(".wg-last")).to_contain_text("Rejected: Source does not say it")
    assert states(store, *order) == ["approved", "pending", "rejected", "pending"]

    for earlier in (REFERENCE, REFINEMENT, NEW):
        press(tab, "u", then=earlier)
    assert states(store, *order) == ["pending"] * 4

    tab.keyboard.down("r")
    expect(card_of(tab, REFINEMENT)).to_be_focused()
    tab.keyboard.down("r")  # held down
    tab.keyboard.up("r")
    tab.keyboard.press("Control+a")
    press(tab, "s", then=REFERENCE)
    press(tab, "A", then=CONFLICT)
    tab.keyboard.press("r")
    button(tab, "Go back to the skipped ones (1)").click()
    expect(card_of(tab, REFINEMENT)).to_be_visible()
    assert states(store, *order) == ["rejected", "pending", "approved", "rejected"]


def test_the_queue_goes_past_its_first_page(tab, serve, store):
    store_all(store, *laureates(25))
    tab.goto(serve().url)
    seen = set()
    for _ in range(25):
        seen.add(tab.get_by_role("article").get_attribute("data-id"))
        tab.keyboard.press("s")
    expect(tab.get_by_text("No more suggestions here.")).to_be_visible()
    assert len(seen) == 25


def test_filters_narrow_the_queue_and_stay_in_the_address(tab, serve, store):
    store_all(store, NEW, REFINEMENT, REFERENCE, WIKIPEDIA_ONLY)
    store_all(store, CONFLICT, name="second")
    store.decisions.record(Decision(NEW.id, State.REJECTED, "local"))
    tab.goto(serve().url)
    for name, value, first in [
        ("run", "2", CONFLICT),
        ("page", LIST, WIKIPEDIA_ONLY),
        ("property", "P19", REFERENCE),
        ("source", "enwiki", WIKIPEDIA_ONLY),
        ("outcome", "conflicts", CONFLICT),
    ]:
        field = tab.locator(f"select[name={name}]")
        field.select_option(value)
        expect(card_of(tab, first)).to_be_visible()
        field.select_option("")
        expect(card_of(tab, REFINEMENT)).to_be_visible()

    tab.locator("select[name=state]").select_option("rejected")
    tab.reload()
    button(card_of(tab, NEW), "Undo").click()
    expect(button(tab, "Approve")).to_be_visible()
    assert states(store, NEW) == ["pending"]


def test_the_queue_passes_over_what_the_item_has_by_now(tab, serve, store, wiki, curie_on_wiki):
    has_it = replace(NEW.statement, references=NEW.references)
    wiki.add(item(CURIE, "Marie Curie", P166=has_it, P19=BORN_IN_WARSAW))
    store_all(store, NEW, REFERENCE)
    tab.goto(serve(wiki).url)
    expect(card_of(tab, REFERENCE)).to_be_visible()
    assert states(store, NEW) == ["retired"]


def test_keys_work_after_a_filter_is_chosen_by_mouse(tab, serve, store):
    store_all(store, NEW, REFERENCE)
    tab.goto(serve().url)
    field = tab.get_by_label("Property")
    field.focus()
    field.dispatch_event("pointerdown")
    field.select_option("P19")
    expect(card_of(tab, REFERENCE)).to_be_focused()


def test_a_wide_row_shows_its_value_and_a_list_marks_only_that(tab, serve, store):
    row = listed(1903, "Pierre Curie", "Peace, Physics")
    evidence = replace(
        row.evidence,
        header=(*["Note"] * 20, "Prizes"),
        cells=(*["Unremarkable"] * 20, "Peace, Physics"),
        value_column=20,
        qualifier_columns=(),
        passage="Peace, Physics",
        marks=((7, 14),),
    )
    store_all(store, suggest(PHYSICS, 0.9, replace(row, evidence=evidence)))
    tab.goto(serve().url)
    expect(tab.locator("mark")).to_have_text("Physics")
    expect(tab.locator("td mark")).to_be_in_viewport(ratio=1)


def test_an_import_with_no_source_claims_neither_wikipedia_nor_a_confidence(tab, serve, store):
    bare = Support(Reference(()), Evidence("import", "prizes.qs"))
    store_all(store, suggest(PHYSICS, 1.0, bare))
    tab.goto(serve().url)
    expect(tab.locator(".wg-source")).to_have_text("No sourceprizes.qs")
    expect(tab.locator(".wg-assessment")).to_have_text("New statement")


def test_the_second_of_two_editors_is_told_so(tab, serve, store, console):
    store_all(store, NEW)
    console.expect(409)
    tab.goto(serve().url)
    card_of(tab, NEW).wait_for()
    store.decisions.record(Decision(NEW.id, State.REJECTED, "OtherEditor"))
    tab.keyboard.press("a")
    expect(tab.get_by_role("alert")).to_contain_text("Someone else has decided")
    expect(card_of(tab, NEW)).to_contain_text("Rejectedby OtherEditor")


def test_a_shared_server_asks_for_a_login_and_comes_back(tab, serve, store, wiki, console):
    store_all(store, OF_PIERRE)
    console.expect(401)
    address = f"{serve(wiki, shared=True).url}/tables?page={LIST.replace(' ', '+')}"
    tab.goto(address)
    tab.get_by_label("Select all").check()
    button(tab, "Approve").click()
    button(tab.get_by_role("alert"), "Log in").click()
    expect(tab.get_by_role("banner")).to_contain_text("Editor")
    expect(tab).to_have_url(address)
    tab.get_by_label("Select all").check()
    button(tab, "Approve").click()
    expect(card_of(tab, OF_PIERRE)).to_contain_text("Approvedby Editor")
    button(tab, "Log out").click()
    expect(button(tab, "Log in")).to_be_visible()


def test_a_whole_table_is_decided_at_once(tab, serve, store):
    rows = laureates(205)
    rival = statement("P166", "Q44585")
    rows[1] = conflict = replace(rows[1], outcome=Outcome.CONFLICTS, existing=rival)
    store_all(store, *rows)
    tab.goto(serve().url)
    tab.get_by_role("link", name="Whole table").click()
    expect(tab.locator("tbody tr")).to_have_count(205)
    expect(card_of(tab, OF_PIERRE).locator("mark")).to_have_text(["1903", "Physics"])
    toolbar = tab.locator(".wg-toolbar")

    store.decisions.record(Decision(rows[2].id, State.REJECTED, "OtherEditor"))
    tab.locator("thead input").check()
    card_of(tab, OF_PIERRE).locator("input").uncheck()
    button(toolbar, "Approve").click()
    expect(toolbar).to_contain_text(re.compile("Approved: 202.*left as they are: 1"))
    assert states(store, *rows) == ["pending", "pending", "rejected", *["approved"] * 202]

    button(toolbar, "Undo").click()
    expect(toolbar).to_contain_text("Undone: 202")
    card_of(tab, conflict).locator("input").check()
    toolbar.get_by_label("Reason").select_option("wrong-property")
    button(toolbar, "Reject").click()
    expect(card_of(tab, conflict)).to_contain_text("Rejected: Wrong property")
    assert states(store, *rows) == ["pending", "rejected", "rejected", *["pending"] * 202]


def test_the_dashboard_plots_acceptance(tab, serve, store):
    store_all(store, *ALL)
    for decision in [
        Decision(NEW.id, State.ACCEPTED, "Editor"),
        Decision(WIKIPEDIA_ONLY.id, State.APPROVED, "Editor"),
        Decision(OF_PIERRE.id, State.REJECTED, "Editor", "wrong-item"),
    ]:
        store.decisions.record(decision)
    tab.goto(f"{serve().url}/dashboard")
    expect(tab.locator(".wg-figure")).to_have_text(["3", "0", "1", "1", "1", "0"])
    for title, rows in {
        "Acceptance by reader": ["tables67%2 / 3", "prose100%1 / 1"],
        "Acceptance by property": ["award received67%2 / 3"],
        "Acceptance by source": ["enwiki67%2 / 3", "example.org100%1 / 1"],
        "Reasons given for rejecting": ["Wrong item100%1 / 1"],
    }.items():
        expect(tab.get_by_role("table", name=title).locator("tbody tr")).to_have_text(rows)
    track = tab.get_by_role("img", name="21% – 94%").first
    share = track.locator(".wg-bar").bounding_box()["width"] / track.bounding_box()["width"]
    assert share == pytest.approx(2 / 3, abs=0.01)


def test_every_page_copes_with_an_empty_store_on_a_phone(tab, serve):
    url = serve().url
    tab.set_viewport_size({"width": 360, "height": 700})
    for path, words in {
        "?uselang=fr": "Il n’y a plus de suggestions ici.",
        "tables?uselang=it": "Non ci sono altri suggerimenti qui.",
        "dashboard?uselang=de-CH": "Die Diagramme erscheinen",
        "install?uselang=constructor": f"mw.loader.load( '{url}/gadget.js' );",
    }.items():
        tab.goto(f"{url}/{path}")
        expect(tab.get_by_role("main")).to_contain_text(words)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
