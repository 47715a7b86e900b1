import pytest

from core.crowd.disputes import disputes
from core.suggestions.model import State
from core.suggestions.standing import TOOL
from core.suggestions.store import Decision

YES, NO, UNDO = State.APPROVED, State.REJECTED, State.PENDING


def log(key, *steps):
    return [Decision(key, state, user) for user, state in steps]


@pytest.mark.parametrize(
    ("decisions", "is_disputed"),
    [
        (log("s", ("A", YES), ("B", NO)), True),
        (log("s", ("A", NO), ("B", State.ACCEPTED)), True),
        (log("s", ("A", YES), ("B", State.ACCEPTED)), False),
        (log("s", ("A", YES), ("A", NO)), False),
        (log("s", ("A", YES), ("B", NO), ("B", UNDO)), False),
        (log("s", ("Vandal", NO), ("operator", UNDO), ("B", YES)), False),
        (log("s", ("A", NO), (TOOL, State.ACCEPTED)), False),
        ([*log("s", ("A", YES)), Decision("s", NO, "B", support="one source")], False),
    ],
)
def test_what_is_a_dispute(decisions, is_disputed):
    assert ("s" in disputes(decisions)) is is_disputed


@pytest.mark.parametrize("others", [0, 6])
def test_one_against_one_goes_to_whoever_agrees_with_others(others):
    decisions = log("s", ("Contrary", NO), ("A", YES))
    for n in range(others):
        decisions += log(f"t{n}", ("A", YES), ("Contrary", NO), ("B", State.ACCEPTED))
    label, confidence = disputes(decisions)["s"].verdict
    assert (label == "right" and confidence > 0.8) if others else confidence == pytest.approx(0.5)
