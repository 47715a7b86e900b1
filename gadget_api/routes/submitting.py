"""Runs on other machines, which reach the store through the server."""

import re
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from core.literals import describe_statement, describe_value
from core.suggestions.model import Findings, Reason, Suggestion, suggestion_id
from core.suggestions.store.runs import Run
from core.suggestions.vet import named_ids
from gadget_api.auth import require_operator
from gadget_api.context import store
from gadget_api.exchange import ApiError, Number, read_body, reply
from gadget_api.submission import MAX_SUBMISSION, Receipt, Submission

MAX_DATASETS = 1000

_ENTITY_ID = re.compile(r"[A-Z][0-9]+(-[FS][0-9]+)?")

blueprint = Blueprint("submitting", __name__)


class _Start(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=500)]


class _Finish(Struct):
    pages: Number
    skipped: Number


@blueprint.get("/datasets")
def datasets() -> Response:
    return reply({"datasets": store().runs.all()[-MAX_DATASETS:]})


@blueprint.post("/datasets")
def start() -> Response:
    require_operator()
    return reply(_find(store().runs.start(read_body(_Start).name)))


@blueprint.post("/datasets/<int(max=999999999999):run>/findings")
def submit(run: int) -> Response:
    require_operator()
    saved = store().runs.save(_find(run).id, _read_findings())
    rejected = [
        suggestion_id(drop.item, drop.statement)
        for drop in saved.drops
        if drop.reason is Reason.REJECTED and drop.item and drop.statement
    ]
    return reply(Receipt([suggestion.id for suggestion in saved.suggestions], rejected))


@blueprint.post("/datasets/<int(max=999999999999):run>/finish")
def finish(run: int) -> Response:
    require_operator()
    counts = read_body(_Finish)
    store().runs.finish(run, counts.pages, counts.skipped)
    return reply(_find(run))


def _find(number: int) -> Run:
    if not (run := store().runs.get(number)):
        raise ApiError("not-found", f"there is no dataset {number}")
    return run


def _read_findings() -> Findings:
    try:
        findings = read_body(Submission, MAX_SUBMISSION).model()
        for suggestion in findings.suggestions:
            _check(suggestion)
    except (ValueError, ArithmeticError, LookupError) as error:
        raise ApiError("bad-request", f"a statement is malformed: {error}") from error
    return findings


def _check(suggestion: Suggestion) -> None:
    """One that cannot be put into words would break every page of the queue that has it."""
    for statement in filter(None, (suggestion.statement, suggestion.existing)):
        describe_statement(statement, {}, "en")
        for key in named_ids(suggestion.item, statement):
            if not _ENTITY_ID.fullmatch(key):
                raise ValueError(f"{key!r} is not the id of an entity")
    for support in suggestion.supports:
        for snak in support.reference.snaks:
            describe_value(snak.value, {}, "en")
