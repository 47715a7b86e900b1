"""One page's findings as a run sends them to a server. Statements travel as Wikibase JSON."""

from typing import Annotated, Self

from msgspec import Meta, Struct

from core.documents.model import Page
from core.suggestions.mappings import Described
from core.suggestions.model import Drop, Evidence, Findings, Outcome, Reason, Suggestion, Support
from core.wikibase.json import (
    Json,
    reference_from_json,
    reference_to_json,
    statement_from_json,
    statement_to_json,
)

MAX_SUBMISSION = 8 * 1024 * 1024

# `\Z`, because `$` lets a final line break through.
ItemId = Annotated[str, Meta(pattern=r"^Q[1-9][0-9]{0,11}\Z")]
Probability = Annotated[float, Meta(ge=0, le=1)]


class _Support(Struct):
    reference: Json
    evidence: Evidence
    checked: bool = False


class _Suggestion(Struct):
    item: ItemId
    statement: Json
    outcome: Outcome
    confidence: Probability
    supports: Annotated[list[_Support], Meta(min_length=1)]
    existing: Json | None = None
    constraints_checked: bool = False
    value_repeats: bool = False
    features: dict[str, float] = {}
    labels: dict[str, str] = {}

    @classmethod
    def of(cls, suggestion: Suggestion) -> Self:
        return cls(
            suggestion.item,
            statement_to_json(suggestion.statement),
            suggestion.outcome,
            suggestion.confidence,
            [
                _Support(reference_to_json(support.reference), support.evidence, support.checked)
                for support in suggestion.supports
            ],
            statement_to_json(suggestion.existing) if suggestion.existing else None,
            suggestion.constraints_checked,
            suggestion.value_repeats,
            suggestion.features,
            suggestion.labels,
        )

    def model(self) -> Suggestion:
        return Suggestion(
            item=self.item,
            statement=statement_from_json(self.statement),
            outcome=self.outcome,
            confidence=self.confidence,
            supports=tuple(
                Support(reference_from_json(support.reference), support.evidence, support.checked)
                for support in self.supports
            ),
            existing=statement_from_json(self.existing) if self.existing else None,
            constraints_checked=self.constraints_checked,
            value_repeats=self.value_repeats,
            features=self.features,
            labels=self.labels,
        )


class _Drop(Struct):
    reason: Reason
    detail: str
    evidence: Evidence
    item: str | None = None
    statement: Json | None = None

    @classmethod
    def of(cls, drop: Drop) -> Self:
        statement = statement_to_json(drop.statement) if drop.statement else None
        return cls(drop.reason, drop.detail, drop.evidence, drop.item, statement)

    def model(self) -> Drop:
        statement = statement_from_json(self.statement) if self.statement else None
        return Drop(self.reason, self.detail, self.evidence, self.item, statement)


class Submission(Struct):
    page: str
    site: str | None = None
    readers: tuple[str, ...] = ()
    suggestions: list[_Suggestion] = []
    drops: list[_Drop] = []
    tables: tuple[Described, ...] = ()

    @classmethod
    def of(cls, findings: Findings) -> Self:
        suggestions = list(map(_Suggestion.of, findings.suggestions))
        drops = list(map(_Drop.of, findings.drops))
        page = findings.page
        return cls(page.title, page.site, findings.readers, suggestions, drops, findings.tables)

    def model(self) -> Findings:
        """Raises ValueError for Wikibase JSON of the wrong shape."""
        suggestions = tuple(suggestion.model() for suggestion in self.suggestions)
        drops = tuple(drop.model() for drop in self.drops)
        page = Page(self.page, site=self.site)
        return Findings(page, self.readers, suggestions, drops, self.tables)


class Receipt(Struct):
    """The ids that were new to the store, and those that editors have rejected."""

    added: list[str]
    rejected: list[str]
