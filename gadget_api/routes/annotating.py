"""Annotation jobs. Nothing that is sent before an answer tells a gold unit from another."""

from typing import Annotated, Any

from flask import Blueprint, Response
from msgspec import Meta, Struct

from core.crowd.desk import Desk, OutOfTurnError, TooFastError, Turn
from core.crowd.jobs import Answers, Job
from core.crowd.progress import progress
from core.crowd.store import Jobs, NoSuchJobError, StoredJob
from core.crowd.trust import FLOOR, PASS_MARK
from gadget_api import rates
from gadget_api.auth import current_user, require_operator, require_reviewer
from gadget_api.context import store
from gadget_api.exchange import ApiError, Number, read_body, read_query, reply
from gadget_api.submission import MAX_SUBMISSION

MAX_JOBS = 20

blueprint = Blueprint("annotating", __name__)


class _Answer(Struct):
    turn: Number
    answers: Answers


class _Export(Struct):
    judgments: Annotated[int, Meta(ge=1)] | None = None


@blueprint.get("/jobs")
def jobs() -> Response:
    rates.spend(rates.COUNTING)
    return reply({"jobs": [_summary(_find(name)) for name in _jobs().names()[:MAX_JOBS]]})


@blueprint.post("/jobs")
def add() -> Response:
    require_operator()
    job = read_body(Job, MAX_SUBMISSION)
    _jobs().add(job)
    return reply(_summary(_find(job.name)))


@blueprint.get("/jobs/<name>")
def summary(name: str) -> Response:
    rates.spend(rates.COUNTING)
    return reply(_summary(_find(name)))


@blueprint.post("/jobs/<name>/turn")
def turn(name: str) -> Response:
    user, job = _annotator(), _find(name)
    found = Desk(job, user).turn()
    return reply({"standing": job.standing(user), "turn": found and _shown(job, found)})


@blueprint.post("/jobs/<name>/answer")
def answer(name: str) -> Response:
    user, job, given = _annotator(), _find(name), read_body(_Answer)
    try:
        gold = Desk(job, user).answer(given.turn, given.answers)
    except OutOfTurnError as error:
        raise ApiError("conflict", str(error)) from error
    except TooFastError as error:
        raise ApiError("rate-limited", str(error), error.seconds) from error
    return reply({"standing": job.standing(user), "gold": gold})


@blueprint.get("/jobs/<name>/results")
def results(name: str) -> Response:
    require_operator()
    return reply(_jobs().results(_find(name).name, read_query(_Export).judgments))


def _jobs() -> Jobs:
    return Jobs(store().database)


def _find(name: str) -> StoredJob:
    try:
        return StoredJob(store().database, name)
    except NoSuchJobError as error:
        raise ApiError("not-found", str(error)) from error


def _annotator() -> str:
    user = require_reviewer()
    rates.spend(rates.DECISION, user)
    return user


def _summary(job: StoredJob) -> dict[str, Any]:
    user = current_user()
    return {
        "name": job.name,
        "language": job.language,
        "rules": job.rules,
        "pass_mark": PASS_MARK,
        "floor": FLOOR,
        "progress": progress(*job.contents()),
        "standing": job.standing(user) if user else None,
    }


def _shown(job: StoredJob, found: Turn) -> dict[str, Any]:
    unit, topic = found.unit, job.topics[found.unit.frame]
    return {
        "number": found.number,
        "wait": found.wait,
        "text": unit.text,
        "trigger": unit.trigger,
        "frame": unit.frame,
        "about": topic.about,
        "roles": [
            {"name": name, "gloss": topic.roles[name].gloss, "hints": topic.roles[name].hints}
            for name in found.roles
        ],
        "phrases": unit.questions,
    }
