"""Refitting the confidence, and noticing removals."""

import pytest
from msgspec.structs import replace

from core.learning.learn import learn
from core.learning.trust import with_disputes_settled
from core.suggestions.model import Outcome, State
from core.suggestions.store import Filters
from core.suggestions.store.queue import Place
from core.wikibase import Snak, Time
from tests.support.entities import item, statement
from tests.support.lots import decide, lot, states
from tests.support.suggestions import save, suggestion, web_reference


def review(store, pages=20):
    """Editors keep every P177 and no P17."""
    for page in range(pages):
        decide(store, lot(store, 2, "P177", page=f"Page {page}"), State.APPROVED)
        decide(store, lot(store, 2, "P17", page=f"Page {page}"))


def queue(store, **filters):
    return [entry.id for entry in store.queue.page(Filters(**filters), 10, Place())[0]]


def test_what_editors_reject_sinks_now_and_in_later_runs(store):
    [bad] = lot(store, 1, "P17", site="a.example", confidence=0.95)
    [good], [unjudged] = lot(store, 1), lot(store, 1, "P17", reader="prose", confidence=0.6)
    review(store)
    assert queue(store) == [bad.id, good.id, unjudged.id]

    fit, _, rescored = learn(store)
    assert (fit.is_kept, fit.new_loss < fit.old_loss, rescored) == (True, True, 2)
    assert queue(store) == [good.id, unjudged.id, bad.id]
    assert queue(store, checked_only=True) == [bad.id]
    assert queue(store, min_confidence=0.5) == [good.id, unjudged.id]
    assert store.get(unjudged.id).confidence == 0.6

    save(store, bad)
    for each in (bad, *lot(store, 1, "P17", confidence=0.95, page="Later")):
        entry = store.queue.entry(each.id)
        assert (entry.stated, entry.suggestion.confidence < 0.3) == (0.95, True)


def test_what_editors_have_not_seen_the_like_of_does_not_rise(store):
    [unsure] = lot(store, 1, confidence=0.5, page="Unsure")
    for page in range(100):
        state = State.APPROVED if page % 4 else State.REJECTED
        decide(store, lot(store, 1, confidence=0.99, page=f"Page {page}"), state)
    [sure] = lot(store, 1, confidence=0.99, page="Sure")
    assert learn(store).fit.is_kept
    assert store.get(unsure.id).confidence + 0.05 < store.get(sure.id).confidence < 0.85


def test_the_plot_keeps_the_confidence_that_editors_saw(store):
    review(store)
    learn(store)
    save(store, *store.search(Filters(states=[State.APPROVED])))
    [shown] = store.lessons.calibration("tables")
    assert (shown.low, shown.kept, shown.decided) == (0.9, 40, 80)
    assert shown.confidence == pytest.approx(0.9)


def test_a_model_is_tested_only_on_decisions_that_are_new_to_it(store):
    review(store)
    learn(store)
    weights = store.lessons.weights()
    review(store, 2)
    fit = learn(store).fit
    assert (fit.unseen, fit.is_kept, store.lessons.weights()) == (8, False, weights)


def test_a_reader_that_is_honest_already_is_left_alone(store):
    for page in range(100):
        state = State.APPROVED if page % 10 else State.REJECTED
        decide(store, lot(store, 1, page=f"Page {page}"), state)
    fit = learn(store).fit
    assert (fit.is_kept, fit.old_loss is None, store.lessons.weights()) == (False, False, {})


def test_a_vandal_teaches_nothing_and_holds_nothing(store):
    for page in range(10):
        for user, state in [("Ann", "approved"), ("Bo", "approved"), ("Vandal", "rejected")]:
            decide(store, lot(store, 1, page=f"Page {page}"), State(state), user)
    rows = lot(store, 5)
    decide(store, rows[:3], user="Vandal")
    assert states(store, rows[3:]) == {"held"}
    fit = learn(store).fit
    assert (fit.distrusted, fit.decisions) == (("Vandal",), 20)
    assert states(store, rows[3:]) == {"pending"}


def test_a_disputed_suggestion_teaches_the_verdict_and_not_the_last_word(store):
    rows = lot(store, 12)
    for user in ("Ann", "Bo", "Cy"):
        decide(store, rows, State.APPROVED, user)
    decide(store, rows[:1], user="Di")
    lessons = with_disputes_settled(store.lessons.latest(20), store.decisions.revisited())
    assert (lessons[-1].user, lessons[-1].is_kept) == ("Di", True)


def test_a_lone_strict_editor_is_trusted(store):
    for page in range(20):
        decide(store, lot(store, 1, page=f"Page {page}"))
    assert learn(store).fit.distrusted == ()


OURS = statement("P177", "Q2")
SOURCE = web_reference("https://a.example/")
CITED = replace(OURS, references=(SOURCE,))
DATED = replace(OURS, qualifiers=(Snak("P580", Time.of(1900), "time"),))


@pytest.mark.parametrize(
    ("outcome", "ours", "present", "value", "state"),
    [
        ("new", OURS, [], "Q2", "rejected"),
        ("new", OURS, [replace(OURS, rank="deprecated")], "Q2", "rejected"),
        ("new", OURS, [CITED], "Q2", "accepted"),
        ("new", OURS, [DATED], "Q2", "accepted"),
        ("new", DATED, [OURS], "Q2", "accepted"),
        ("new", OURS, [statement("P177", "Q3")], "Q3", "accepted"),  # the value was merged
        ("refines", DATED, [OURS], "Q2", "rejected"),
        ("reference", OURS, [OURS], "Q2", "rejected"),
        ("reference", OURS, [CITED], "Q2", "accepted"),
    ],
)
def test_a_removed_statement_counts_as_rejected(store, outcome, ours, present, value, state):
    saved = save(store, suggestion("Q1", ours, SOURCE, outcome=Outcome(outcome))).suggestions
    decide(store, saved, State.ACCEPTED)
    wiki = {"Q1": replace(item("Q1", "Bridge"), statements={"P177": tuple(present)})}
    wiki["Q2"] = item(value, "River")
    assert learn(store, lambda _: wiki).removed == (state == "rejected")
    assert states(store, saved) == {state}


def test_an_item_from_before_the_edit_shows_no_removal(store):
    decide(store, save(store, suggestion("Q1", OURS)).suggestions, State.ACCEPTED, revision=9)
    assert learn(store, lambda ids: {key: item(key, "Old") for key in ids}).removed == 0
