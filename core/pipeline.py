"""The main line: Document → readers → vet → cite → Suggestions."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.readers import Guidance, load_reader
from core.suggestions.assemble import assemble
from core.suggestions.consistency import reconcile
from core.suggestions.model import Cited, Drop, Findings, Vetted
from core.suggestions.provenance import cite_page
from core.suggestions.vet import vet

T = TypeVar("T")

Citer = Callable[[Document, Sequence[Vetted]], Iterable[Cited | Drop]]


def glean(
    document: Document,
    kb: KnowledgeBase,
    guidance: Guidance | None = None,
    cite: Citer = cite_page,
) -> Findings:
    """What a page has to add to the knowledge base, and why the rest is left out.

    `cite` finds the references; by default they name only the wiki page itself.
    """
    guidance, language = guidance or Guidance(), document.page.language
    readers = map(load_reader, guidance.readers)
    drops: list[Drop] = []

    def kept(results: Iterable[T | Drop]) -> list[T]:
        survivors: list[T] = []
        for result in results:
            if isinstance(result, Drop):
                drops.append(result)
            else:
                survivors.append(result)
        return survivors

    candidates = kept(found for read in readers for found in read(document, kb, guidance))
    vetted = kept(vet(candidates, kb, language, guidance.min_confidence))
    vetted = kept(reconcile(vetted))
    cited = kept(cite(document, vetted))
    suggestions = kept(assemble(cited, kb, language))
    return Findings(document.page, guidance.readers, tuple(suggestions), tuple(drops))
