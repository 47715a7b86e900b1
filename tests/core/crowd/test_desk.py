"""Who is asked what, and whose answers count."""

import sqlite3

import pytest

from core.crowd.desk import LEASE, Desk, OutOfTurnError, TooFastError
from core.crowd.jobs import Rules
from core.crowd.store import Jobs
from core.crowd.trust import standing
from core.errors import InputError
from tests.support.annotation import RIGHT, WRONG, add_job, work_through


@pytest.mark.parametrize(
    ("marks", "status"),
    [
        ("+" * 9, "quiz"),
        ("+++++++---", "trusted"),
        ("++++++----", "failed"),
        ("++++++----" + "+" * 20, "failed"),
        ("+++++++---..-", "untrusted"),
        ("+" * 13 + ".." + "-" * 7, "trusted"),
        ("+" * 13 + ".." + "-" * 8, "untrusted"),
    ],
)
def test_the_quiz_takes_70_percent_and_the_work_65(marks, status):
    meanings = {"+": True, "-": False, ".": None}
    assert standing([meanings[mark] for mark in marks], Rules(quiz=10)).status == status


def test_a_unit_gets_three_judgments_and_nobody_gets_it_twice(store):
    job = add_job(store, work=12, gold=5, quiz=2)
    asked = [work_through(job, user) for user in "ABCD"]
    assert [(len(own), len(set(own))) for own in asked] == [(17, 17)] * 3 + [(0, 0)]


def test_gold_is_spread_over_the_work_and_differs_between_people(store):
    job = add_job(store, work=30, gold=5, quiz=2, judgments=9)
    patterns = set()
    for user in "ABCDE":
        pattern = "".join("g" if unit.gold else "." for unit in work_through(job, user))
        quiz, work = pattern[:2], pattern[2:]
        assert (quiz, [work[n : n + 11].count("g") for n in (0, 11, 22)]) == ("gg", [1, 1, 1])
        patterns.add(pattern)
    assert len(patterns) > 1


def test_roles_are_shuffled_but_keep_their_order_on_reloading(store):
    job, orders = add_job(store, work=40), set()

    def answer(turn):
        assert Desk(job, "A").turn() == turn
        orders.add(tuple(turn.roles))
        return RIGHT

    work_through(job, "A", answer)
    assert orders == {("child", "place"), ("place", "child")}


def test_a_person_stops_at_the_cap(store):
    assert len(work_through(add_job(store, work=9, cap=4), "A")) == 4


def test_failing_the_quiz_closes_the_job(store):
    job = add_job(store, work=5, gold=3, quiz=2)
    assert [bool(unit.gold) for unit in work_through(job, "A", lambda _: WRONG)] == [True, True]
    assert job.standing("A").status == "failed"


def test_an_untrusted_persons_judgments_are_kept_and_replaced(store):
    job = add_job(store, work=12, gold=4, quiz=2, judgments=1)
    work_through(job, "Vandal", most=2)
    spoiled = sum(not unit.gold for unit in work_through(job, "Vandal", lambda _: WRONG))
    assert job.standing("Vandal").status == "untrusted"
    results = Jobs(store.database).results("births")
    assert (results.labelled, results.progress.discarded) == ([], spoiled)

    work_through(job, "A")
    labelled = Jobs(store.database).results("births").labelled
    assert [line.roles for line in labelled] == [{"child": [(0, 3)], "place": [(16, 20)]}] * 12
    assert sum(judgment.user == "Vandal" for judgment in job.contents()[1]) == spoiled + 4
    for change in ("DELETE FROM judgments", "UPDATE judgments SET is_right = 1"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            store.database.execute(change)


def test_an_answer_is_taken_only_after_the_least_time(store):
    job = add_job(store, seconds=4)
    assert Desk(job, "A", lambda: 100).turn().wait == 4
    with pytest.raises(TooFastError, match="wait 1 s"):
        Desk(job, "A", lambda: 103.5).answer(0, RIGHT)
    assert job.standings() == {}
    Desk(job, "A", lambda: 104).answer(0, RIGHT)
    assert job.standing("A").judged == 1


def test_a_unit_that_is_left_open_goes_to_somebody_else_later(store):
    job = add_job(store, judgments=1)
    first = Desk(job, "A", lambda: 0).turn()
    assert Desk(job, "B", lambda: LEASE - 1).turn() is None
    assert Desk(job, "B", lambda: LEASE + 1).turn().unit == first.unit


@pytest.mark.parametrize(
    ("number", "answers", "error"),
    [(1, RIGHT, OutOfTurnError), (0, ("child",), InputError), (0, ("child", "x"), InputError)],
)
def test_an_answer_must_fit_the_turn(store, number, answers, error):
    job = add_job(store)
    Desk(job, "A").turn()
    with pytest.raises(error):
        Desk(job, "A").answer(number, answers)
    assert job.standings() == {}
