"""A footnote is a lead to a source, or else a remark on the fact."""

from collections.abc import Iterable, Iterator, Sequence

from core.documents.model import Citation, Text
from core.suggestions.model import Lead


def footnote_leads(place: str, texts: Iterable[Text | None]) -> Iterator[Lead]:
    """The sources that the texts cite."""
    return (Lead(place, citation) for citation in _citations(texts) if _names_a_source(citation))


def explanations(texts: Iterable[Text | None]) -> Iterator[str]:
    """The footnotes that cite nothing, and so may put the fact in doubt."""
    return (citation.text for citation in _citations(texts) if not _names_a_source(citation))


def nearest_first(leads: Sequence[Lead]) -> tuple[Lead, ...]:
    """Each source once, at the first place that gives it."""
    nearest = {lead.citation: lead for lead in reversed(leads)}
    return tuple(lead for lead in leads if nearest[lead.citation] is lead)


def _citations(texts: Iterable[Text | None]) -> Iterator[Citation]:
    return (note.citation for text in texts if text for note in text.footnotes)


def _names_a_source(citation: Citation) -> bool:
    return bool(citation.url or citation.doi or citation.isbn or citation.title)
