"""The pipeline's cite stage: gives vetted candidates the outside sources that state them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.references.build import build_reference, quoted_evidence
from core.references.identifiers import EXTERNAL_ID
from core.references.leads import address, doi_url
from core.references.search import Fact, Search, Sighting, deciding
from core.references.shelf import Library
from core.references.tiers import Tiers
from core.references.verify import THRESHOLD
from core.suggestions.model import (
    Cited,
    Drop,
    Outcome,
    Reason,
    Refusal,
    Support,
    Vetted,
    suggestion_id,
)
from core.suggestions.provenance import cite_page
from core.wikibase import Reference, Snak, String
from core.wikibase.sources import uncited

_DOI = "P356"


@dataclass(frozen=True)
class SourceCiter:
    """A `core.pipeline.Citer` that fetches and checks what a page cites."""

    kb: KnowledgeBase
    library: Library
    min_confidence: float = 0
    project_item: str | None = None  # the wiki's item, where it is not a well-known one

    def __call__(self, document: Document, vetted: Sequence[Vetted]) -> Iterator[Cited | Drop]:
        facts = self.facts(vetted)
        Search(list(filter(None, facts)), self.kb, self.library, document).run()
        # A fact that the page gives twice gets one answer.
        sightings: dict[str, list[Sighting]] = defaultdict(list)
        for entry, fact in zip(vetted, facts, strict=True):
            sightings[_id(entry)] += fact.sightings if fact else []
        for cited in cite_page(document, vetted, self.project_item):
            sighting = deciding(sightings[_id(cited[0])])
            yield with_sighting(cited, sighting, self.library.tiers) if sighting else cited

    def prefetch(self, vetted: Sequence[Vetted]) -> None:
        """Start on a page's nearest footnotes, so that they load while other pages are read."""
        facts = list(filter(None, self.facts(vetted)))
        self.library.web.prefetch(Search(facts, self.kb, self.library).first_urls())

    def facts(self, vetted: Sequence[Vetted]) -> list[Fact | None]:
        """What to look for, for each candidate; None where no source is needed or can be had."""
        return [self._fact(entry) if self.library.budget else None for entry in vetted]

    def _fact(self, vetted: Vetted) -> Fact | None:
        candidate, existing = vetted.candidate, vetted.existing
        if not (item := self.kb.entity(candidate.item)):
            return None
        leads = [lead.citation for lead in candidate.leads]
        if not (existing and vetted.outcome is Outcome.REFERENCE):
            return Fact(item, candidate.statement, leads, candidate.evidence.group)
        if existing.is_sourced():
            return None
        # The reference would stand under the item's own statement, with all its qualifiers.
        threshold = max(THRESHOLD, self.min_confidence)
        return Fact(item, existing, leads, candidate.evidence.group, True, threshold)


def with_sighting(cited: Cited, sighting: Sighting, tiers: Tiers) -> Cited | Drop:
    """Put a checked source before a candidate's other supports, or drop what it refutes."""
    vetted, supports = cited
    candidate, verdict, source = vetted.candidate, sighting.verdict, sighting.source
    if verdict.verdict == "refuted":
        detail = f"{source.page.url} says “{' '.join(verdict.quote.split())}”"
        return candidate.dropped(Refusal(Reason.REFUTED, detail))
    # For a statement that the item has, only the reference is in question.
    is_known = vetted.outcome is Outcome.REFERENCE
    confidence = verdict.confidence if is_known else max(verdict.confidence, candidate.confidence)
    evidence = quoted_evidence(candidate.evidence, source, verdict)
    support = Support(_reference(sighting, vetted, tiers), evidence, checked=True)
    checked = replace(vetted, candidate=replace(candidate, confidence=confidence))
    return checked, (support, *supports)


def _id(vetted: Vetted) -> str:
    return suggestion_id(vetted.candidate.item, vetted.candidate.statement)


def _reference(sighting: Sighting, vetted: Vetted, tiers: Tiers) -> Reference:
    citation, source, record = sighting.citation, sighting.source, sighting.record
    url = address(citation) or source.url
    as_cited = source._replace(url=url)
    if vetted.existing and not uncited([build_reference(as_cited)], vetted.existing):
        source = as_cited  # the statement cites the page by its old address
    identifiers = [record.identifier] if record else []
    if citation.doi and url == doi_url(citation.doi) and not record:
        identifiers.append(Snak(_DOI, String(citation.doi.upper()), EXTERNAL_ID))
    return build_reference(
        source,
        sighting.verdict.quote,
        archived=url if sighting.is_archived else None,
        work=(record and record.work) or tiers.work(url if sighting.is_archived else source.url),
        identifiers=identifiers,
    )
