"""Records to and from the store's rows. Statements are kept as Wikibase JSON."""

from collections.abc import Iterable
from typing import Any

import msgspec

from core.suggestions.model import Drop, Evidence, Outcome, Reason, State, Suggestion, Support
from core.wikibase import Statement
from core.wikibase.json import (
    reference_from_json,
    reference_to_json,
    statement_from_json,
    statement_to_json,
)

Row = dict[str, Any]

_decode = msgspec.json.decode
_decode_evidence = msgspec.json.Decoder(Evidence).decode


def suggestion_row(suggestion: Suggestion) -> Row:
    return {
        "id": suggestion.id,
        "item": suggestion.item,
        "property": suggestion.statement.property,
        "outcome": suggestion.outcome.value,
        "confidence": suggestion.confidence,
        "sourced": suggestion.is_sourced,
        "constraints_checked": suggestion.constraints_checked,
        "statement": _statement_text(suggestion.statement),
        "existing": _statement_text(suggestion.existing),
        "features": _text(suggestion.features),
        "labels": _text(suggestion.labels),
    }


def support_row(support: Support) -> Row:
    return {
        "id": support.id,
        "reader": support.evidence.reader,
        "page": support.evidence.page,
        "source": support.source,
        "sourced": not support.reference.is_provenance(),
        "reference": _text(reference_to_json(support.reference)),
        "evidence": _text(support.evidence),
    }


def drop_row(drop: Drop) -> Row:
    return {
        "page": drop.evidence.page,
        "site": drop.evidence.site or "",
        "reader": drop.evidence.reader,
        "reason": drop.reason.value,
        "detail": drop.detail,
        "item": drop.item,
        "statement": _statement_text(drop.statement),
        "evidence": _text(drop.evidence),
    }


def read_suggestion(row: Row, supports: Iterable[Row]) -> Suggestion:
    return Suggestion(
        item=row["item"],
        statement=statement_from_json(_decode(row["statement"])),
        outcome=Outcome(row["outcome"]),
        confidence=row["confidence"],
        supports=tuple(map(_read_support, supports)),
        existing=_read_statement(row["existing"]),
        constraints_checked=bool(row["constraints_checked"]),
        features=_decode(row["features"]),
        labels=_decode(row["labels"]),
        state=State(row["state"]),
    )


def read_drop(row: Row) -> Drop:
    evidence = _decode_evidence(row["evidence"])
    statement = _read_statement(row["statement"])
    return Drop(Reason(row["reason"]), row["detail"], evidence, row["item"], statement)


def _read_support(row: Row) -> Support:
    reference = reference_from_json(_decode(row["reference"]))
    return Support(reference, _decode_evidence(row["evidence"]))


def _read_statement(text: str | None) -> Statement | None:
    return statement_from_json(_decode(text)) if text else None


def _statement_text(statement: Statement | None) -> str | None:
    return _text(statement_to_json(statement)) if statement else None


def _text(record: object) -> str:
    return msgspec.json.encode(record).decode()
