"""A suggestion as a reviewer sees it: the `Card` of the API's description."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping

from core.documents.model import Span
from core.literals import describe_value
from core.suggestions.model import Evidence, Outcome
from core.suggestions.standing import effect
from core.suggestions.store import Entry
from core.suggestions.store.entries import Listed
from core.suggestions.store.names import Tier
from core.suggestions.vet import named_ids
from core.wikibase import EntityId, Monolingual, Snak, Statement, String
from core.wikibase.json import Json
from core.wikibase.statements import IMPORT_URL, REFERENCE_URL

_TITLE = "P1476"
_KINDS = {tier: tier.name.lower() for tier in Tier}
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\][^\x00-\x20]*", re.IGNORECASE)
# Runs store the labels of a statement, and not of its references' parts.
_REFERENCE_LABELS = {
    "P143": "imported from Wikimedia project",
    "P248": "stated in",
    "P813": "retrieved",
    "P854": "reference URL",
    "P1065": "archive URL",
    "P1476": "title",
    "P1683": "quotation",
    "P4656": "Wikimedia import URL",
}


def card(entry: Entry, language: str, labels: Mapping[str, str]) -> Json:
    """`labels` go before those that were stored with the suggestion."""
    suggestion, decision = entry.suggestion, entry.decision
    words = _Words({**_REFERENCE_LABELS, **suggestion.labels, **labels}, language)
    present = None if suggestion.outcome is Outcome.NEW else suggestion.existing
    return {
        "id": entry.id,
        "item": words.term(suggestion.item),
        "statement": words.statement(suggestion.statement),
        "outcome": suggestion.outcome,
        "present": present and words.statement(present),
        "basis": basis(entry),
        "state": suggestion.state,
        "decision": decision
        and {
            "user": decision.user,
            "reason": decision.reason,
            "revision": decision.revision,
            "time": decision.time,
        },
        "confidence": suggestion.confidence,
        "reader_confidence": entry.stated,
        "sourced": suggestion.is_checked,
        "constraints_checked": suggestion.constraints_checked,
        "references": [_reference(listed, words) for listed in entry.references],
    }


def statement_words(statement: Statement, labels: Mapping[str, str], language: str) -> Json:
    """The `Statement` of the API's description."""
    return _Words(labels, language).statement(statement)


def basis(entry: Entry) -> str:
    """Stands for what accepting would do and cite, so that editors save only what they saw."""
    cited = [listed.id for listed in entry.references if not listed.rejected]
    text = " ".join([*filter(None, effect(entry.suggestion)), *cited])
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


def labelled_ids(entry: Entry) -> Iterator[str]:
    """The entities that its card names."""
    suggestion = entry.suggestion
    for statement in filter(None, (suggestion.statement, suggestion.existing)):
        yield from named_ids(suggestion.item, statement)
    for listed in entry.references:
        for snak in listed.support.reference.snaks:
            yield snak.property
            if isinstance(snak.value, EntityId):
                yield snak.value.id


def web_address(text: str | None) -> str | None:
    """The text, if it is safe to link to."""
    return text if text and _WEB_ADDRESS.fullmatch(text) else None


class _Words:
    def __init__(self, labels: Mapping[str, str], language: str) -> None:
        self._labels, self._language = labels, language

    def term(self, entity_id: str) -> Json:
        return {"id": entity_id, "label": self._labels.get(entity_id, entity_id)}

    def snak(self, snak: Snak | Statement) -> Json:
        value = snak.value
        shown = {
            "text": describe_value(value, self._labels, self._language),
            "id": value.id if isinstance(value, EntityId) else None,
            "url": web_address(value.text) if isinstance(value, String) else None,
        }
        return {"property": self.term(snak.property), "value": shown}

    def statement(self, statement: Statement) -> Json:
        return self.snak(statement) | {"qualifiers": list(map(self.snak, statement.qualifiers))}


def _reference(listed: Listed, words: _Words) -> Json:
    snaks = listed.support.reference.snaks
    texts = {s.property: s.value.text for s in snaks if isinstance(s.value, (String, Monolingual))}
    return {
        "id": listed.id,
        "kind": _KINDS[listed.tier],
        "source": listed.origin,
        "url": web_address(texts.get(REFERENCE_URL) or texts.get(IMPORT_URL)),
        "title": texts.get(_TITLE),
        "parts": list(map(words.snak, snaks)),
        "rejected": listed.rejected,
        "evidence": _evidence(listed.support.evidence),
    }


def _evidence(evidence: Evidence) -> Json:
    return {
        "reader": evidence.reader,
        "page": evidence.page,
        "url": web_address(evidence.url),
        "group": evidence.group,
        "headings": evidence.headings,
        "header": evidence.header,
        "cells": evidence.cells,
        "subject_column": evidence.subject_column,
        "value_column": evidence.value_column,
        "qualifier_columns": evidence.qualifier_columns,
        "passage": pieces(evidence.passage, evidence.marks),
    }


def pieces(text: str, marks: Iterable[Span]) -> list[Json]:
    """Text cut at its marks, since JavaScript would count the offsets differently."""
    cut, done = [], 0
    for start, end in sorted(marks):
        start = max(start, done)
        end = max(end, start)
        cut += [(text[done:start], False), (text[start:end], True)]
        done = end
    cut.append((text[done:], False))
    return [{"text": piece, "marked": marked} for piece, marked in cut if piece]
