import json

import msgspec

from tests.support.annotation import RIGHT, WRONG, add_job, make_job, work_through
from tests.support.api_client import Api
from tests.support.server import TOKEN


def test_nothing_tells_gold_from_work_until_it_is_answered(api, store):
    add_job(store, work=4, gold=2, quiz=1)
    shapes, explanations = set(), []
    while turn := (reply := api.post("jobs/births/turn"))["turn"]:
        assert "Because" not in json.dumps([reply, api.get("jobs"), api.get("jobs/births")])
        shapes.add(json.dumps(turn | {"number": 0, "text": "", "roles": len(turn["roles"])}))
        gold = api.post("jobs/births/answer", turn=turn["number"], answers=RIGHT)["gold"]
        explanations.append(gold and gold["explanation"])
    assert len(shapes) == 1
    assert explanations.count("Because it says so.") == 2
    assert reply["standing"] == {"status": "trusted", "tested": 2, "right": 2, "judged": 4}


def test_a_refused_answer_gives_no_gold_away(api, store):
    add_job(store, gold=2, quiz=1, seconds=600)
    api.post("jobs/births/answer", 409, turn=0, answers=RIGHT)
    api.post("jobs/births/turn")
    api.post("jobs/births/answer", 400, turn=0, answers=[])
    assert api.post("jobs/births/answer", 429, turn=0, answers=RIGHT).keys() == {"code", "message"}
    assert "(jobs: births)" in api.post("jobs/deaths/turn", 404)["message"]


def test_agreement_is_shown(api, store):
    job = add_job(store, work=2)
    for user, answers in zip("ABC", [RIGHT, RIGHT, WRONG], strict=True):
        work_through(job, user, lambda _, answers=answers: answers)
    [listed] = api.get("jobs")["jobs"]
    assert round(listed["progress"].pop("agreement")["share"], 2) == 0.33
    assert listed["progress"] == dict(
        units=2, complete=2, needed=6, judgments=6, discarded=0, people=3
    )


def test_annotating_takes_a_login_and_jobs_and_results_the_token(serve, wiki):
    server = serve(wiki, shared=True)
    visitor, editor = Api(server), Api(server, server.log_in("Editor"))
    operator, job = Api(server, TOKEN), msgspec.to_builtins(make_job(judgments=1))
    editor.post("jobs", 401, **job)
    operator.post("jobs", 400, **job | {"topics": {}})
    operator.post("jobs", **job)
    assert visitor.get("jobs/births")["standing"] is None
    visitor.post("jobs/births/turn", 401)
    editor.post("jobs/births/turn")
    editor.post("jobs/births/answer", turn=0, answers=RIGHT)
    editor.get("jobs/births/results", 401)
    assert list(operator.get("jobs/births/results")["people"]) == ["Editor"]
