"""Pulling a group out of the queue."""

import pytest
from msgspec.structs import replace

from core.suggestions.model import State, Support
from core.suggestions.store import Decision, holds
from tests.support.lots import decide, lot, states
from tests.support.suggestions import EVIDENCE, save, web_reference


def test_three_rejections_hold_the_column_and_no_other(store):
    bad, others = lot(store, 6), lot(store, 2, "P17") + lot(store, 2, group="table 2")
    decide(store, bad[:2])
    assert states(store, bad[2:]) == {"pending"}
    decide(store, bad[2:3])
    assert (states(store, bad[3:]), states(store, others)) == ({"held"}, {"pending"})
    assert states(store, lot(store, 1)) == {"held"}
    assert [(hold.rejected, hold.held) for hold in store.holds.all()] == [(3, 4)]


def test_a_few_rejections_among_many_approvals_hold_nothing(store):
    rows = lot(store, 8)
    decide(store, rows[:3], State.APPROVED)
    decide(store, rows[3:7])
    assert states(store, rows[7:]) == {"pending"}


def test_a_parameter_is_held_on_every_page_of_its_wiki(store):
    fields = {"reader": "infoboxes", "group": "Infobox bridge, crosses"}
    rows = [lot(store, 1, page=f"Page {n}", **fields)[0] for n in range(4)]
    decide(store, rows[:3])
    assert states(store, rows[3:]) == {"held"}


def test_complaints_about_a_source_hold_the_site_and_not_the_table(store):
    cited, uncited = lot(store, 3, site="a.example"), lot(store, 1)
    elsewhere = lot(store, 1, site="a.example", page="Other")
    decide(store, cited, reason="poor-source")
    assert (states(store, elsewhere), states(store, uncited)) == ({"held"}, {"pending"})


def test_sources_that_were_left_out_count_against_their_site(store):
    rows = lot(store, 4, site="a.example")
    for row in rows[:3]:
        save(store, replace(row, supports=(Support(web_reference("https://b.example"), EVIDENCE),)))
        store.decisions.record(Decision(row.id, State.REJECTED, "E", support=row.supports[0].id))
    assert (states(store, rows[:3]), states(store, rows[3:])) == ({"pending"}, {"held"})


def test_a_release_forgets_earlier_rejections_but_leaves_other_holds(store):
    rows, cited = lot(store, 8), lot(store, 1, site="a.example")
    decide(store, lot(store, 3, site="a.example", page="Other"), reason="poor-source")
    decide(store, rows[:3])
    assert store.holds.release(store.holds.all()[0].id, "Editor") == 5
    decide(store, rows[3:5])
    assert (states(store, rows[5:]), states(store, cited)) == ({"pending"}, {"held"})
    decide(store, rows[5:6])
    assert states(store, rows[6:]) == {"held"}


@pytest.mark.parametrize("how", ["undo", "approvals"])
def test_a_hold_ends_when_its_grounds_do(store, how):
    rows = lot(store, 8)
    decide(store, rows[:3], user="Vandal")
    if how == "undo":
        store.decisions.undo_all("Vandal", "operator")
    else:
        decide(store, rows[3:6], State.APPROVED)
    assert (states(store, rows[6:]), store.holds.all()) == ({"pending"}, [])


def test_a_large_group_is_held_from_the_top_and_finished_later(store, monkeypatch):
    monkeypatch.setattr(holds, "AT_ONCE", 2)
    rows = lot(store, 10)
    decide(store, rows[:3])
    assert (states(store, rows[3:5]), states(store, rows[5:])) == ({"held"}, {"pending"})
    store.holds.review_all()
    assert states(store, rows[3:]) == {"held"}
