"""The one request that saves a suggestion, for the gadget and for `upload` alike.

The Action API ignores a stale `baserevid` and overwrites, so nothing here sends back a statement
that was read earlier. A change to one goes through the REST API, which refuses stale writes.
"""

import hashlib
import uuid
from typing import Any

import msgspec
from msgspec.structs import replace

from core.errors import InputError
from core.suggestions.model import Outcome, Suggestion
from core.suggestions.outcome import added_qualifiers
from core.wikibase import Entity, EntityId, Reference, Snak, Statement, Value, same_value
from core.wikibase.json import Json, reference_to_json, snak_to_json, statement_to_json
from core.wikibase.sources import uncited


class ActionEdit(msgspec.Struct, frozen=True, tag="action", tag_field="api"):
    """A POST to `api.php`; the sender adds its token and `assert`."""

    parameters: dict[str, str]


class RestEdit(msgspec.Struct, frozen=True, tag="rest", tag_field="api"):
    """A PATCH below `rest.php`; status 412 means that the item changed, so plan again."""

    path: str
    if_match: str
    body: dict[str, Any]


def edit_summary(suggestion_id: str, batch: str) -> str:
    """Names the tool and the suggestion, and lets EditGroups undo the batch (4-32 hex digits)."""
    return f"wikiglean suggestion {suggestion_id} ([[:toolforge:editgroups/b/CB/{batch}|details]])"


def statement_id(item_id: str, suggestion_id: str) -> str:
    """Always the same for a suggestion, so that saving it twice makes one statement."""
    digest = hashlib.blake2b(suggestion_id.encode(), digest_size=16).digest()
    return f"{item_id}${str(uuid.UUID(bytes=digest, version=4)).upper()}"


def plan_edit(suggestion: Suggestion, item: Entity, batch: str) -> ActionEdit | RestEdit:
    """The edit for a suggestion that `recheck` has just matched with the same live `item`.

    A conflict is added beside the present value, which stays.
    """
    summary, existing = edit_summary(suggestion.id, batch), suggestion.existing
    if existing and suggestion.outcome is Outcome.REFERENCE:
        return _add_reference(existing, uncited(suggestion.references, existing)[0], summary)
    if existing and suggestion.outcome is Outcome.REFINES and _may_amend(suggestion, existing):
        path = f"/wikibase/v1/statements/{existing.id}"
        body = {"patch": _amendments(suggestion, existing), "comment": summary}
        return RestEdit(path, f'"{item.page.lastrevid}"', body)
    new_id = statement_id(item.id, suggestion.id)
    if any(old.id == new_id for group in item.statements.values() for old in group):
        raise InputError("this suggestion was saved before, and an editor has changed it since")
    claim = replace(suggestion.statement, id=new_id, references=suggestion.references)
    claim_text = _text(statement_to_json(claim))
    return ActionEdit({"action": "wbsetclaim", "claim": claim_text, "summary": summary})


def _add_reference(existing: Statement, reference: Reference, summary: str) -> ActionEdit:
    data = reference_to_json(reference)
    return ActionEdit(
        {
            "action": "wbsetreference",
            "statement": existing.id or "",
            "snaks": _text(data["snaks"]),
            "snaks-order": _text(data["snaks-order"]),
            "summary": summary,
        }
    )


def _may_amend(suggestion: Suggestion, existing: Statement) -> bool:
    """A sourced value stays as it is, or its sources would seem to give the finer one."""
    return same_value(suggestion.statement.value, existing.value) or not existing.is_sourced()


def _amendments(suggestion: Suggestion, existing: Statement) -> list[Json]:
    statement = suggestion.statement
    patch = [
        {"op": "add", "path": "/qualifiers/-", "value": _rest_snak(snak)}
        for snak in added_qualifiers(statement, existing)
    ]
    if not same_value(statement.value, existing.value):
        patch.append({"op": "replace", "path": "/value", "value": _rest_value(statement.value)})
    references = uncited(suggestion.references, existing)
    if not suggestion.is_sourced and not existing.is_sourced():
        present = [{snak.value for snak in old.snaks} for old in existing.references]
        references = [r for r in suggestion.references if {s.value for s in r.snaks} not in present]
    for reference in references:
        parts = list(map(_rest_snak, reference.snaks))
        patch.append({"op": "add", "path": "/references/-", "value": {"parts": parts}})
    return patch


def _rest_snak(snak: Snak) -> Json:
    return {"property": {"id": snak.property}, "value": _rest_value(snak.value)}


def _rest_value(value: Value) -> Json:
    data = snak_to_json(Snak("", value))
    if "datavalue" not in data:
        return {"type": data["snaktype"]}
    content = value.id if isinstance(value, EntityId) else data["datavalue"]["value"]
    if isinstance(content, dict):
        unused = ("timezone", "before", "after", "altitude")
        content = {key: part for key, part in content.items() if key not in unused}
    return {"type": "value", "content": content}


def _text(data: object) -> str:
    return msgspec.json.encode(data).decode()
