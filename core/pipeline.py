"""The main line: Document → readers → vet → cite → Suggestions."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.linking.outside import OutsideDocument
from core.readers import Guidance, load_reader
from core.references.named import cite_named
from core.references.own_page import cite_own_page, filed_by_url
from core.suggestions.assemble import assemble
from core.suggestions.consistency import reconcile
from core.suggestions.mappings import Described
from core.suggestions.model import Cited, Drop, Findings, Vetted, sift
from core.suggestions.provenance import cite_page
from core.suggestions.vet import vet

Citer = Callable[[Document, Sequence[Vetted]], Iterable[Cited | Drop]]


class Draft(NamedTuple):
    """A page that is read and vetted. A run drafts several, while their sources load."""

    document: Document
    readers: tuple[str, ...]
    vetted: list[Vetted]
    drops: list[Drop]
    tables: tuple[Described, ...] = ()


def glean(
    document: Document, kb: KnowledgeBase, guidance: Guidance | None = None, cite: Citer = cite_page
) -> Findings:
    """What a page has to add to the knowledge base, and why the rest is left out.

    By default the references name only the wiki page; a `SourceCiter` follows its footnotes.
    """
    return finish(draft(document, kb, guidance or Guidance()), kb, cite)


def draft(document: Document, kb: KnowledgeBase, guidance: Guidance) -> Draft:
    """Read and vet."""
    drops: list[Drop] = []
    readers = map(load_reader, guidance.readers)
    found = [each for read in readers for each in read(document, kb, guidance)]
    tables = tuple(each for each in found if isinstance(each, Described))
    candidates = sift((each for each in found if not isinstance(each, Described)), drops)
    vetted = sift(vet(candidates, kb, document.page.language, guidance.min_confidence), drops)
    return Draft(document, guidance.readers, sift(reconcile(vetted), drops), drops, tables)


def finish(drafted: Draft, kb: KnowledgeBase, cite: Citer) -> Findings:
    """Cite and assemble. A page off Wikipedia is its own source."""
    document, vetted, drops = drafted.document, drafted.vetted, list(drafted.drops)
    outside = document if isinstance(document, OutsideDocument) else None
    named = cite_own_page(outside, vetted) if outside else cite(document, vetted)
    cited = sift(named if outside else cite_named(document.page, named), drops)
    suggestions = sift(assemble(cited, kb, document.page.language), drops)
    findings = Findings(document.page, drafted.readers, (*suggestions,), (*drops,), drafted.tables)
    return filed_by_url(findings, outside) if outside else findings
