"""The one route of Wikibase's REST API that the stand-in has: patching a statement."""

import copy
import re

from tests.support.wikibase_standin import Edit, owner
from tests.support.wikibase_standin_values import RefusalError, checked_statement

STATEMENT_ROUTE = re.compile(r".*/rest\.php/wikibase/v1/statements/([^/]+)")


def _denied(reason):
    return 403, {"code": "permission-denied", "context": {"denial_reason": reason}}


# Of these, only "protected" was recorded; the others follow Wikibase's source.
REST_REFUSALS = {
    "protected": _denied("resource-protected"),
    "blocked": _denied("blocked-user"),
    "ratelimited": (429, {"code": "request-limit-reached"}),
}


def patch_statement(repository, statement_id, body, if_match, user):
    """The status, body and any headers of the reply. A stale `If-Match` gets no body."""
    try:
        edit = Edit(repository, owner(statement_id), {"summary": body.get("comment")}, user)
        if if_match not in (None, f'"{edit.latest.revid}"'):
            return 412, None
        statement = to_rest(edit.statement(statement_id))
    except RefusalError:
        return 404, {"code": "resource-not-found", "context": {"resource_type": "statement"}}
    try:
        if not all(_apply(statement, operation) for operation in body["patch"]):
            return 409, {"code": "patch-test-failed"}
        saved = edit.statements[statement_id] = checked_statement(repository, _from_rest(statement))
    except LookupError:
        return 409, {"code": "patch-target-not-found"}
    except RefusalError:
        return 422, {"code": "patch-result-invalid-value"}
    revid = edit.save("wbsetclaim-update:1||1", saved["mainsnak"])["pageinfo"]["lastrevid"]
    return 200, to_rest(saved), [("ETag", f'"{revid}"')]


def _apply(target, operation):
    *steps, last = (int(s) if s.isdigit() else s for s in operation["path"].split("/")[1:])
    for step in steps:
        target = target[step]
    match operation["op"]:
        case "test":
            return target[last] == operation["value"]
        case "add" if isinstance(target, list):
            target.insert(len(target) if last == "-" else last, operation["value"])
        case "add" | "replace":
            target[last] = operation["value"]
    return True


def to_rest(statement):
    references = [
        {"hash": reference["hash"], "parts": _parts(reference["snaks"])}
        for reference in statement.get("references", ())
    ]
    return {
        "id": statement["id"],
        "rank": statement["rank"],
        "qualifiers": _parts(statement.get("qualifiers", {})),
        "references": references,
        **_part(statement["mainsnak"]),
    }


def _parts(groups):
    return [_part(snak) for group in groups.values() for snak in group]


def _part(snak):
    value = {"type": snak["snaktype"]}
    if "datavalue" in snak:
        content = copy.copy(snak["datavalue"]["value"])
        if isinstance(content, dict):
            for unused in ("timezone", "before", "after", "altitude"):
                content.pop(unused, None)
            content = content.get("id", content)
        value["content"] = content
    return {"property": {"id": snak["property"], "data_type": snak.get("datatype")}, "value": value}


def _from_rest(statement):
    return {
        "id": statement["id"],
        "rank": statement["rank"],
        "mainsnak": _snak(statement),
        "qualifiers": _snaks(statement["qualifiers"]),
        "references": [{"snaks": _snaks(each["parts"])} for each in statement["references"]],
    }


def _snaks(parts):
    groups = {}
    for part in parts:
        groups.setdefault(part["property"]["id"], []).append(_snak(part))
    return groups


def _snak(part):
    snak = {"snaktype": part["value"]["type"], "property": part["property"]["id"]}
    match part["value"].get("content"):
        case None:
            return snak
        case {"time": _} as time:
            value = time | {"timezone": 0, "before": 0, "after": 0}
        case {"globe": _} as position:
            value = position | {"altitude": None}
        case str(text) if re.fullmatch(r"[QP]\d+", text):
            value = {"id": text}
        case content:
            value = content
    return snak | {"datavalue": {"value": value}}
