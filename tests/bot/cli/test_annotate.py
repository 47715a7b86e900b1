"""`wikiglean annotate` and `wikiglean annotations`."""

import json

import pytest

from core.crowd.store import Jobs, StoredJob
from tests.support import shipyards
from tests.support.annotation import WRONG, add_job, work_through


@pytest.fixture
def annotate(wikiglean, tmp_path, store_path):
    inputs = shipyards.write_inputs(tmp_path)
    return lambda *more: wikiglean("annotate", *inputs, "--db", store_path, "--job", "ships", *more)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--job", "a/b"], "--job takes"),
        (["--job", "births"], "already"),
        (["--frame", "lunch"], "no frame 'lunch'"),
        (["--frame", "burial"], "no new sentence"),
        (["--quiz", 4], "lower --quiz"),
        (["--offline", "--server", "http://localhost:9"], "sends nothing"),
    ],
)
def test_a_mistake_is_named_and_makes_no_job(annotate, store, arguments, message):
    add_job(store)
    result = annotate(*arguments)
    assert result.exit_code and message in result.stderr
    assert Jobs(store.database).names() == ["births"]


def test_a_job_and_its_results_go_through_the_server(annotate, wikiglean, serve, store):
    server = ["--server", serve().url]
    made = annotate(*server, "--sentences", 2, "--seconds", 0)
    assert "Sentences: 2; units: 4; gold: 4." in made.stderr
    assert "already" in annotate(*server).stderr

    def answer(turn):
        return turn.unit.gold.answers if turn.unit.gold else (None,) * len(turn.unit.questions)

    work_through(StoredJob(store.database, "ships"), "A", answer)
    waiting = wikiglean("annotations", "ships", *server)
    assert waiting.stdout == "" and "With --judgments 1" in waiting.stderr
    early = wikiglean("annotations", "ships", *server, "--judgments", 1)
    assert [json.loads(line)["frame"] for line in early.stdout.splitlines()] == [
        "launch",
        "attack",
    ] * 2
    assert "A: trusted, units 4, gold 3 of 3" in early.stderr


def test_gold_that_most_people_miss_is_pointed_out(wikiglean, store, store_path):
    job = add_job(store, gold=3, quiz=2)
    for user in "ABCD":
        work_through(job, user, lambda _: WRONG)
    report = wikiglean("annotations", "births", "--db", store_path).stderr
    assert "D: failed, units 0, gold 0 of 2" in report
    assert "Check this gold, missed by" in report
