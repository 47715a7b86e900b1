"""A stand-in for Wikibase's API modules: entities with a history, in memory.

It works on plain JSON, so that it shares no mistake with the code under test.
`tests/bot/wiki/test_standin.py` holds it to recordings of the real thing.
"""

import copy
import json
import re
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime

from tests.support.wikibase_standin_values import (
    RefusalError,
    checked_reference,
    checked_snak,
    checked_statement,
    describe,
    parsed,
    refusal,
)

FIRST_REVISION = 1_000_000  # above those of the MediaWiki behind it
ENTITY_ID = re.compile(r"[QP][1-9]\d*")
STATEMENT_ID = re.compile(r"[QPq]\d+\$[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}")
PATCHED = {"messages": [{"name": "wikibase-conflict-patched", "type": "warning"}]}


@dataclass(frozen=True)
class Revision:
    revid: int
    parentid: int
    user: str
    comment: str
    timestamp: str
    entity: dict


class Repository:
    """The entities and their revisions."""

    def __init__(self):
        self.revisions = {}
        self.latest = {}
        self.redirects = {}
        self.most_in_a_reply = 50  # stands for $wgAPIMaxResultSize

    def save(self, entity, user, comment):
        revid = FIRST_REVISION + len(self.revisions)
        parent = self.latest.get(entity["id"])
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        revision = Revision(revid, parent.revid if parent else 0, user, comment, now, entity)
        self.revisions[revid] = self.latest[entity["id"]] = revision

    def current(self, entity_id):
        if entity_id in self.redirects:
            raise refusal("unresolved-redirect")
        if entity_id not in self.latest:
            raise RefusalError("no-such-entity", "⧼no-such-entity⧽", "no-such-entity")
        return self.latest[entity_id]

    def has(self, entity_id):
        return entity_id in self.latest or entity_id in self.redirects

    def datatype(self, property_id):
        return self.latest[property_id].entity["datatype"] if self.has(property_id) else None


class Edit:
    """One write. It changes the statements of `baserevid`, and patches that onto the latest."""

    def __init__(self, repository, entity_id, parameters, user):
        self.repository, self.parameters, self.user = repository, parameters, user
        self.latest = repository.current(entity_id)
        self.base = repository.revisions.get(int(parameters.get("baserevid", self.latest.revid)))
        if self.base is None or self.base.entity["id"] != entity_id:
            raise refusal("nosuchrevid")
        self.statements = copy.deepcopy(statements_by_id(self.base.entity))

    def statement(self, statement_id):
        if statement_id not in self.statements:
            raise refusal("no-such-claim")
        return self.statements[statement_id]

    def save(self, kind, snak=None, **reply):
        entity = self.latest.entity | {"claims": self._patched()}
        if entity != self.latest.entity:
            words = ", ".join(filter(None, [describe(snak), self.parameters.get("summary")]))
            comment = f"/* {kind} */ {words}".strip()
            comment = comment if len(comment) <= 500 else comment[:497] + "..."
            self.repository.save(entity, self.user, comment)
        revid = self.repository.latest[entity["id"]].revid
        stale = self.base is not self.latest
        warnings = {"warnings": {self.parameters["action"]: PATCHED}} if stale else {}
        return {**warnings, "pageinfo": {"lastrevid": revid}, "success": 1, **reply}

    def _patched(self):
        """A changed statement replaces the latest one whole, whatever was done to it meanwhile."""
        before, patched = statements_by_id(self.base.entity), statements_by_id(self.latest.entity)
        for statement_id in before.keys() - self.statements.keys():
            patched.pop(statement_id, None)
        for statement_id, statement in self.statements.items():
            if statement != before.get(statement_id):
                if statement_id in before and statement_id not in patched:
                    messages = "wikibase-api-editconflict", "edit-conflict"
                    raise RefusalError("editconflict", "Edit conflict.", *messages)
                patched[statement_id] = statement
        return by_property(patched.values())


def statements_by_id(entity):
    return {
        statement["id"]: statement for group in entity["claims"].values() for statement in group
    }


def by_property(statements):
    groups = {}
    for statement in statements:
        groups.setdefault(statement["mainsnak"]["property"], []).append(statement)
    return groups


def owner(statement_id):
    return statement_id.partition("$")[0].upper()


def new_statement_id(entity_id):
    return f"{entity_id}${str(uuid.uuid4()).upper()}"


def set_claim(repository, parameters, user):
    statement = parsed(parameters["claim"], "invalid-claim")
    if "id" not in statement:
        raise refusal("invalid-claim", "GUID must be set when setting a claim")
    if not STATEMENT_ID.fullmatch(statement["id"]):
        raise refusal("modification-failed", "Statement does not have a valid GUID")
    edit = Edit(repository, owner(statement["id"]), parameters, user)
    statement = checked_statement(repository, statement)
    main, old = statement["mainsnak"], edit.statements.get(statement["id"])
    if old and old["mainsnak"]["property"] != main["property"]:
        raise refusal("modification-failed", "A statement cannot change its property")
    others = [other["mainsnak"] for other in edit.statements.values() if other is not old]
    if "ignoreduplicatemainsnak" in parameters and main in others:
        return {"warnings": {"wbsetclaim": {"*": "Duplicate main snak detected."}}}
    edit.statements[statement["id"]] = statement
    return edit.save(f"wbsetclaim-{'update' if old else 'create'}:2||1", main, claim=statement)


def set_reference(repository, parameters, user):
    edit = Edit(repository, owner(parameters["statement"]), parameters, user)
    statement = edit.statement(parameters["statement"])
    given = {"snaks": parsed(parameters["snaks"], "invalid-json")}
    if "snaks-order" in parameters:
        given["snaks-order"] = json.loads(parameters["snaks-order"])
    reference = checked_reference(repository, given)
    replaced = parameters.get("reference")
    _put(statement.setdefault("references", []), reference, replaced, "no-such-reference")
    kind = f"wbsetreference-{'set' if replaced else 'add'}:2|"
    return edit.save(kind, statement["mainsnak"], reference=reference)


def set_qualifier(repository, parameters, user):
    edit = Edit(repository, owner(parameters["claim"]), parameters, user)
    statement = edit.statement(parameters["claim"])
    snak = {"snaktype": parameters["snaktype"], "property": parameters["property"]}
    if "value" in parameters:
        snak["datavalue"] = {"value": parsed(parameters["value"], "invalid-snak")}
    snak = checked_snak(repository, snak)
    qualifiers, replaced = statement.setdefault("qualifiers", {}), parameters.get("snakhash")
    _put(qualifiers.setdefault(snak["property"], []), snak, replaced, "no-such-qualifier")
    statement["qualifiers-order"] = list(qualifiers)
    return edit.save(f"wbsetqualifier-{'update' if replaced else 'add'}:1|", snak, claim=statement)


def _put(parts, part, replaced_hash, not_found):
    hashes = [other["hash"] for other in parts]
    if replaced_hash in hashes:
        parts[hashes.index(replaced_hash)] = part
    elif replaced_hash:
        raise refusal(not_found)
    elif part["hash"] in hashes:
        raise refusal("modification-failed", f"The statement has already {part['hash']}")
    else:
        parts.append(part)


def remove_claims(repository, parameters, user):
    ids = parameters["claim"].split("|")
    edit = Edit(repository, owner(ids[0]), parameters, user)
    if not edit.statements.keys() >= set(ids):
        raise refusal("invalid-guid")
    first, *more = [edit.statements.pop(statement_id) for statement_id in ids]
    if more:
        return edit.save("wbremoveclaims-update:0|", claims=ids)
    return edit.save("wbremoveclaims-remove:1|", first["mainsnak"], claims=ids)


def edit_entity(repository, parameters, user):
    """Only the statements of an entity that exists."""
    claims = parsed(parameters["data"], "invalid-json", may_be_empty=True).get("claims", [])
    if isinstance(claims, dict):
        claims = [statement for group in claims.values() for statement in group]
    entity_id = parameters["id"]
    edit = Edit(repository, entity_id, parameters, user)
    for statement in claims:
        if "remove" in statement:
            del edit.statements[statement["id"]]
        else:
            statement = {"id": new_statement_id(entity_id)} | statement
            edit.statements[statement["id"]] = checked_statement(repository, statement)
    reply = edit.save("wbeditentity-update:0|")
    reply["entity"] = repository.latest[entity_id].entity | reply.pop("pageinfo")
    if repository.latest[entity_id] is edit.latest:
        reply["entity"]["nochange"] = ""
    return reply


WRITES = {
    "wbsetclaim": set_claim,
    "wbsetreference": set_reference,
    "wbsetqualifier": set_qualifier,
    "wbremoveclaims": remove_claims,
    "wbeditentity": edit_entity,
}
