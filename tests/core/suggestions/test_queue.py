"""The listing by tags, against the plain reading of the same filters."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core.suggestions.model import Outcome, State
from core.suggestions.store import Decision, Filters, Store
from core.suggestions.store.queue import Place
from tests.support.entities import statement
from tests.support.review import bridge, checked, read_at
from tests.support.suggestions import PROVENANCE, save, web_reference

SOURCE = web_reference("https://example.org/a")
READERS = st.sampled_from(["tables", "prose"])
STEPS = st.tuples(
    st.integers(1, 6),
    st.sampled_from([SOURCE, PROVENANCE]),
    st.sampled_from([0.5, 0.9, 1]),
    READERS,
    st.sampled_from([None, *State]),
)


@given(st.lists(STEPS, max_size=12), READERS, st.sampled_from([0, 0.9]))
def test_lists_and_counts_follow_every_change(steps, reader, least):
    with Store.open(":memory:", create=True) as store:
        for number, reference, confidence, by, state in steps:
            found = read_at(checked(bridge(number, reference, confidence=confidence)), reader=by)
            save(store, found)
            if state:
                store.decisions.record(Decision(found.id, state, "Editor"))
        everything, listed, place = list(store.search()), [], Place()
        while place:
            entries, place = store.queue.page(
                Filters(readers=[reader], min_confidence=least), 2, place
            )
            listed += (entry.suggestion for entry in entries)
        total = store.tallies.total()
    wanted = [
        found
        for found in everything
        if found.state is State.PENDING and found.confidence >= least
        if reader in {support.evidence.reader for support in found.supports}
    ]
    assert sorted(found.id for found in listed) == sorted(found.id for found in wanted)
    assert listed == sorted(listed, key=lambda found: (not found.is_checked, -found.confidence))
    states = Counter(found.state for found in everything)
    assert [getattr(total, state) for state in State] == [states[state] for state in State]


PRESENT = statement("P177", "Q12", id="Q1$1")


@pytest.mark.parametrize(
    ("again", "state"),
    [
        (checked(bridge(1, SOURCE)), State.APPROVED),
        (bridge(1, SOURCE), State.PENDING),
        (replace(bridge(1), outcome=Outcome.CONFLICTS, existing=PRESENT), State.PENDING),
    ],
)
def test_an_approval_covers_no_other_effect_and_no_unread_source(store, again, state):
    save(store, bridge(1))
    store.decisions.record(Decision(again.id, State.APPROVED, "Editor"))
    save(store, again)
    assert store.get(again.id).state is state
