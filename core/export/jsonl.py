"""Suggestions as JSON records."""

import json

import msgspec
from msgspec.structs import replace

from core.suggestions.model import Suggestion
from core.wikibase.json import statement_to_json


def json_line(suggestion: Suggestion) -> str:
    """One line. `evidence` is that of the best reference, and `more_evidence` of the others."""
    statement = replace(suggestion.statement, references=suggestion.references)
    evidence = [support.evidence for support in suggestion.supports]
    record = {
        "id": suggestion.id,
        "item": suggestion.item,
        "statement": statement_to_json(statement),
        "outcome": suggestion.outcome,
        "reader": evidence[0].reader if evidence else None,
        "confidence": suggestion.confidence,
        "state": suggestion.state,
        "evidence": evidence[0] if evidence else {},
        "more_evidence": evidence[1:],
        "existing": suggestion.existing and statement_to_json(suggestion.existing),
        "sourced": suggestion.is_sourced,
        "constraints_checked": suggestion.constraints_checked,
        "labels": suggestion.labels,
    }
    return json.dumps(msgspec.to_builtins(record), separators=(",", ":")) + "\n"
