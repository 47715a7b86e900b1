"""The cite stage for a page off Wikipedia, which is its own source."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from core.linking.outside import SUBJECT_STEP, OutsideDocument
from core.suggestions.model import Cited, Drop, Findings, Reason, Refusal, Support, Vetted

Filed = TypeVar("Filed", Support, Drop)

_NOT_CITABLE = Refusal(Reason.CONVENTION, "the site may not be cited (see --source-tiers)")


def cite_own_page(document: OutsideDocument, vetted: Iterable[Vetted]) -> Iterator[Cited | Drop]:
    """Cite the page for all that was read from it; drop it all if the page may not be cited."""
    reference = document.reference
    for entry in vetted:
        if reference is None:
            yield entry.candidate.dropped(_NOT_CITABLE)
        else:
            checked = not reference.is_provenance()
            yield entry, (Support(reference, entry.candidate.evidence, checked),)


def filed_by_url(findings: Findings, document: OutsideDocument) -> Findings:
    """Add the page if it is unresolved, and name it by its URL: a site's titles often repeat."""
    name = document.page.url or document.page.title

    def filed(entry: Filed) -> Filed:
        return replace(entry, evidence=replace(entry.evidence, page=name))

    return Findings(
        replace(findings.page, title=name),
        (*findings.readers, SUBJECT_STEP),
        tuple(replace(s, supports=tuple(map(filed, s.supports))) for s in findings.suggestions),
        tuple(map(filed, (*document.unresolved(), *findings.drops))),
    )
