"""How the Wikibase stand-in checks and completes what it is sent, and how it refuses."""

import hashlib
import json
import re

VALUE_TYPES = {
    "wikibase-item": "wikibase-entityid",
    "wikibase-property": "wikibase-entityid",
    "time": "time",
    "quantity": "quantity",
    "globe-coordinate": "globecoordinate",
    "monolingualtext": "monolingualtext",
}


class RefusalError(Exception):
    """An API error, with the names of its messages."""

    def __init__(self, code, info, *messages, **details):
        self.error = {"code": code, "info": info, **details}
        if messages:
            self.error["messages"] = [
                {"name": name, "parameters": [], "html": {"*": info}} for name in messages
            ]

    def reply(self, error_format):
        if error_format == "bc":
            return {"error": self.error}
        key = "html" if error_format == "html" else "text"
        first = {"code": self.error["code"], key: self.error["info"]}
        names = [message["name"] for message in self.error.get("messages", ())]
        causes = [first | {"code": _CAUSE_CODES.get(name, name)} for name in names[1:]]
        detailed = [first | {"data": {"messages": self.error["messages"]}}] if names else []
        return {"errors": [first, *causes, *detailed]}


_CAUSE_CODES = {
    "protectedpagetext": "protectedpage",
    "blockedtext": "blocked",
    "actionthrottledtext": "ratelimited",
}


def refusal(code, info=None):
    return RefusalError(code, info or code, f"wikibase-api-{code}")


def parsed(text, code, may_be_empty=False):
    try:
        data = json.loads(text)
    except ValueError:
        raise refusal(code) from None
    if not data and not may_be_empty:
        raise refusal(code)
    return data


def checked_statement(repository, statement):
    checked = {
        "mainsnak": checked_snak(repository, statement["mainsnak"]),
        "type": "statement",
        **_checked_snaks(repository, statement, "qualifiers"),
        "id": statement["id"],
        "rank": statement.get("rank", "normal"),
    }
    references = [checked_reference(repository, given) for given in statement.get("references", ())]
    if references:
        checked["references"] = references
    return checked


def checked_reference(repository, reference):
    snaks = _checked_snaks(repository, reference, "snaks")
    hashes = sorted(snak["hash"] for group in snaks["snaks"].values() for snak in group)
    return {"hash": _hash(hashes), **snaks}


def _checked_snaks(repository, holder, key):
    groups = holder.get(key)
    if not groups:
        return {}
    order = holder.get(f"{key}-order", list(groups))
    checked = {pid: [checked_snak(repository, snak) for snak in groups[pid]] for pid in order}
    return {key: checked, f"{key}-order": order}


def checked_snak(repository, snak):
    """The snak as Wikibase gives it back. With no repository, it is taken on trust."""
    checked = {"snaktype": snak["snaktype"], "property": snak["property"]}
    datatype = repository.datatype(snak["property"]) if repository else snak.get("datatype")
    _require(datatype or not repository, "no-such-property")
    if snak["snaktype"] == "value":
        checked["datavalue"] = {"type": VALUE_TYPES.get(datatype, "string")} | snak["datavalue"]
        if repository:
            _check_value(repository, datatype, checked["datavalue"])
    return checked | {"hash": _hash(checked)} | ({"datatype": datatype} if datatype else {})


def _check_value(repository, datatype, datavalue):
    value = datavalue["value"]
    _require(datavalue["type"] == VALUE_TYPES.get(datatype, "string"), "bad-value-type")
    match datavalue["type"]:
        case "wikibase-entityid":
            value.setdefault("id", f"Q{value.get('numeric-id')}")
            kind = "item" if value["id"][0] == "Q" else "property"
            value |= {"entity-type": kind, "numeric-id": int(value["id"][1:])}
            _require(datatype == f"wikibase-{kind}", "bad-entity-type")
            _require(repository.has(value["id"]), "no-such-entity")
        case "string":
            _check_text(value)
            _require(datatype != "url" or "://" in value, "url-scheme-missing")
            _require(datatype != "url" or " " not in value, "bad-url")
        case "monolingualtext":
            _check_text(value["text"])
        case "globecoordinate":
            _require(value["precision"], "missing-field")


def _check_text(text):
    _require(text, "too-short")
    _require(len(text) <= 1500, "too-long")
    _require(not re.search(r"^\s|[\t\n\v]|\s$", text), "illegal-string-chars")


def _require(condition, validator):
    if not condition:
        raise RefusalError("modification-failed", validator, f"wikibase-validator-{validator}")


def _hash(data):
    return hashlib.sha1(json.dumps(data, sort_keys=True).encode()).hexdigest()


def describe(snak):
    """A snak as an automatic edit summary names it. Only items and strings are spelled out."""
    if snak is None:
        return None
    match snak.get("datavalue", {}).get("value"):
        case {"id": entity_id}:
            words = f"[[{entity_id}]]" if entity_id[0] == "Q" else f"[[Property:{entity_id}]]"
        case None:
            words = "unknown value" if snak["snaktype"] == "somevalue" else "no value"
        case value:
            words = value if isinstance(value, str) else "…"
    return f"[[Property:{snak['property']}]]: {words}"
