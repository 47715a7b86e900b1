"""Showing what a table was taken to mean, and making its rows again by an editor's word."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from flask import Blueprint, Response
from msgspec import Meta, Struct
from msgspec.structs import asdict

from core.suggestions.mappings import ROLES, Confirmation, End, Outline, TableMapping
from core.suggestions.model import State
from core.suggestions.store.tables import KeptTable
from core.wikibase import Entity
from core.wikibase.json import Json
from gadget_api import rates
from gadget_api.auth import require_operator, require_reviewer
from gadget_api.cards import web_address
from gadget_api.context import store
from gadget_api.exchange import ApiError, read_body, read_query, reply
from gadget_api.knowledge import desk
from gadget_api.routes.showing import language

MAX_LISTED = 100
MAX_RULES = 30

_RUN_NAME = "confirmed mappings"
_ID = re.compile(r"[PQ][1-9][0-9]{0,11}")

blueprint = Blueprint("mapping", __name__)


class _Listing(Struct):
    page: str | None = None


class _Word(Struct):
    mapping: TableMapping | None


class _Terms(Struct):
    search: Annotated[str, Meta(max_length=200)]
    kind: Literal["item", "property"]


@blueprint.get("/tables")
def listing() -> Response:
    page, tables = read_query(_Listing).page, store().tables
    found = tables.of_page(page) if page else tables.unconfirmed(MAX_LISTED)
    return reply({"tables": [each._asdict() | {"doubted": bool(each.doubted)} for each in found]})


@blueprint.get("/tables/<table_id>")
def one(table_id: str) -> Response:
    return reply(_shown(_find(table_id)))


@blueprint.post("/tables/<table_id>/mapping")
def confirm(table_id: str) -> Response:
    user, mapping, table = require_reviewer(), read_body(_Word).mapping, _find(table_id)
    rates.spend(rates.REMAKE, user)
    tables, runs = store().tables, store().runs
    with desk().lent() as knowledge:
        mappings = [each for each in tables.confirmations() if each.table.id != table_id]
        if mapping is not None:
            _check(mapping, table.outline, knowledge.entities(_named(mapping)))
            mappings.insert(0, Confirmation(table.likeness, mapping, user))
        findings = knowledge.remake(tables.originals(table_id), mappings)
        with runs.transaction():
            tables.confirm(table.likeness, mapping, user)
            before, run = _retired(table), runs.start(_RUN_NAME)
            saved = runs.save(run, findings)
            runs.finish(run, 1, 0)
    left_out = Counter(d.reason.value for d in saved.drops if d.evidence.group == table.group)
    added = sum(s.supports[0].evidence.group == table.group for s in saved.suggestions)
    counts = {"added": added, "retired": len(_retired(table) - before), "left_out": left_out}
    return reply({"table": _shown(_find(table_id)), **counts})


@blueprint.get("/mappings")
def mappings() -> Response:
    require_operator()
    return reply({"mappings": store().tables.confirmations()})


@blueprint.get("/terms")
def terms() -> Response:
    query, code = read_query(_Terms), language()
    rates.spend(rates.WIKI_READ, require_reviewer())
    key = query.search.strip().upper()
    with desk().lent() as knowledge:
        if _ID.fullmatch(key):
            found = list(knowledge.entities([key]).values())
        else:
            found = knowledge.search(query.search.strip(), query.kind, code)
    fitting = (each for each in found if bool(each.datatype) == (query.kind == "property"))
    return reply({"terms": [{"id": e.id, "label": e.label(code) or e.id} for e in fitting]})


def _find(table_id: str) -> KeptTable:
    if not (table := store().tables.get(table_id)):
        raise ApiError("not-found", f"there is no table {table_id}")
    return table


def _retired(table: KeptTable) -> set[int]:
    return set(store().runs.in_group(table.likeness.page, table.group, [State.RETIRED]))


def _shown(table: KeptTable) -> Json:
    names = {"id": table.likeness.id, "page": table.likeness.page, "group": table.group}
    url = web_address(table.outline.url)
    return asdict(table.outline) | names | {"basis": table.basis, "url": url}


def _named(mapping: TableMapping) -> list[str]:
    ids = [*mapping.types.values(), *(key for rule in mapping.rules for key in rule.properties())]
    if len(mapping.rules) > MAX_RULES or len(ids) > 10 * MAX_RULES:
        raise ApiError("bad-request", f"a mapping may have at most {MAX_RULES} statements")
    if wrong := [key for key in ids if not _ID.fullmatch(key)]:
        raise ApiError("bad-request", f"“{wrong[0]}” is not the id of a property or a class")
    return ids


def _check(mapping: TableMapping, outline: Outline, entities: Mapping[str, Entity]) -> None:
    columns = range(len(outline.header))
    for column, class_id in mapping.types.items():
        if column not in columns or class_id not in entities or entities[class_id].datatype:
            raise ApiError("bad-request", f"{class_id} is no class, or {column} no column")
    for rule in mapping.rules:
        if unknown := [e for e in rule.ends() if e not in columns and e not in outline.constants]:
            raise ApiError("bad-request", f"the table has no column or item {unknown[0]}")
        if rule.subject in (rule.value, "year"):
            raise ApiError("bad-request", "a subject must be an item other than the value")
        for key, end in [(rule.property, rule.value), *rule.qualifiers]:
            _check_property(key, end, entities.get(key))


def _check_property(key: str, end: End, used: Entity | None) -> None:
    if not used or not used.datatype:
        raise ApiError("bad-request", f"there is no property {key}")
    if isinstance(end, str) and used.datatype != ("time" if end == "year" else "wikibase-item"):
        what = f"the {end}" if end in ROLES else end
        raise ApiError("bad-request", f"{used.label() or key} cannot have {what} as its value")
