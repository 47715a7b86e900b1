"""What comes back after a rejection."""

import pytest
from msgspec.structs import replace

from core.suggestions.model import Outcome
from core.wikibase import EntityId, Snak, Statement, Time
from tests.support.lots import decide
from tests.support.suggestions import PROVENANCE, save, suggestion, web_reference

A, ALSO_A, B = (web_reference(f"https://{at}") for at in ("a.org/1", "a.org/2", "b.org/1"))


def award(*years):
    dates = tuple(Snak("P585", Time.of(year), "time") for year in years)
    return Statement("P166", EntityId("Q2"), "wikibase-item", dates)


def born(*date):
    return Statement("P569", Time.of(*date), "time")


@pytest.mark.parametrize(
    ("rejected", "again", "returns"),
    [
        (award(), award(1990), False),
        (award(1990), award(), False),
        (award(1990), award(1995), True),
        (born(1902), born(1902, 5, 4), False),
        (born(1902, 5, 4), born(1902), True),
    ],
)
def test_another_readers_words_do_not_bring_a_fact_back(store, rejected, again, returns):
    decide(store, save(store, suggestion("Q1", rejected)).suggestions, reason="wrong-value")
    saved = save(store, suggestion("Q1", again, B))
    assert (len(saved.suggestions), len(saved.drops)) == (returns, not returns)


@pytest.mark.parametrize(
    ("reason", "source", "returns"),
    [
        (None, B, False),
        ("wrong-item", B, False),
        ("not-in-source", A, False),
        ("not-in-source", PROVENANCE, False),
        ("not-in-source", ALSO_A, True),
        ("poor-source", ALSO_A, False),
        ("poor-source", B, True),
    ],
)
def test_only_a_new_source_answers_a_complaint_about_the_source(store, reason, source, returns):
    first = suggestion("Q1", award(), A)
    decide(store, save(store, first).suggestions, reason=reason)
    save(store, suggestion("Q1", award(), A, source))
    now = store.get(first.id)
    assert (now.state, now.references) == (
        ("pending", (source,)) if returns else ("rejected", (A,))
    )


def test_a_rejected_reference_leaves_room_for_another(store):
    first = suggestion("Q1", award(), A, outcome=Outcome.REFERENCE)
    decide(store, save(store, first).suggestions)
    second = replace(suggestion("Q1", award(), B), outcome=Outcome.REFERENCE)
    assert save(store, first).suggestions == ()
    assert save(store, second).suggestions == (second,)
