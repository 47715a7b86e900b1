"""Suggestions and drops in words, for a terminal."""

from collections.abc import Iterator, Mapping

import click

from bot.cli.terminal import printable
from core.literals import describe_statement
from core.suggestions.model import Drop, Evidence, Outcome, Suggestion

_OUTCOMES = {
    Outcome.NEW: "new",
    Outcome.REFERENCE: "adds a reference",
    Outcome.REFINES: "refines",
    Outcome.CONFLICTS: "conflicts with",
}
_MAX_SUPPORTS = 3


def suggestion_lines(suggestion: Suggestion, language: str) -> Iterator[str]:
    """The statement, what it would do, and the evidence for it."""
    labels, existing = suggestion.labels, suggestion.existing
    words = describe_statement(suggestion.statement, labels, language)
    yield click.style(printable(f"{_name(suggestion.item, labels)} – {words}"), bold=True)
    outcome = _OUTCOMES[suggestion.outcome]
    if existing and suggestion.outcome in (Outcome.REFINES, Outcome.CONFLICTS):
        outcome += f" “{describe_statement(existing, labels, language)}”"
    facts = [outcome, f"confidence {suggestion.confidence:.2f}", suggestion.state.value]
    facts += ["no outside source"] * (not suggestion.is_sourced)
    facts += ["constraints not checked"] * (not suggestion.constraints_checked)
    yield "  " + printable(" · ".join(facts))
    for support in suggestion.supports[:_MAX_SUPPORTS]:
        yield from _evidence_lines(support.evidence)


def drop_lines(drop: Drop, labels: Mapping[str, str], language: str) -> Iterator[str]:
    """What was left out, why, and where it stands."""
    yield click.style(printable(f"{drop.reason}: {drop.detail}"), bold=True)
    if drop.item and drop.statement:
        words = describe_statement(drop.statement, labels, language)
        yield "  " + printable(f"{_name(drop.item, labels)} – {words}")
    yield from _evidence_lines(drop.evidence)


def _name(item: str, labels: Mapping[str, str]) -> str:
    return f"{labels[item]} ({item})" if item in labels else item


def _evidence_lines(evidence: Evidence) -> Iterator[str]:
    place = " › ".join(filter(None, [evidence.page, *evidence.headings, evidence.group]))
    yield "  " + printable(f"{place} {evidence.url or ''}")
    if evidence.passage and not evidence.cells:
        yield "    " + printable(f"“{_marked(evidence)}”")
    value = _marked(evidence) or f"[{evidence.value_text}]"
    cells = [
        f"{header}: " * bool(header) + (value if column == evidence.value_column else cell)
        for column, (header, cell) in enumerate(zip(evidence.header, evidence.cells, strict=False))
        if cell
    ]
    if cells:
        yield "    " + printable(" | ".join(cells))


def _marked(evidence: Evidence) -> str:
    text = evidence.passage
    for start, end in sorted(evidence.marks, reverse=True):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text
