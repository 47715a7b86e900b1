"""The source that a user names for their own table. Nobody has read it, so it is not `checked`."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.documents.model import Link, Page, RawPage, Table, Text
from core.suggestions.model import Cited, Drop, Outcome, Support
from core.wikibase import Reference, Snak, String
from core.wikibase.statements import REFERENCE_URL


def with_source(raw: RawPage, url: str) -> RawPage:
    """A spreadsheet with a source line under it, which is followed like any other."""
    if raw.page.site or not isinstance(raw.content, Table):
        return raw
    table = replace(raw.content, after=Text(url, (Link(0, len(url), url=url),)))
    return replace(raw, page=replace(raw.page, url=url), content=table)


def cite_named(page: Page, cited: Iterable[Cited | Drop]) -> Iterator[Cited | Drop]:
    """Cite that source for what has no other. With no source named, nothing is cited.

    A statement that the item has gains the source only if the fact was found there.
    """
    for entry in cited:
        if page.site or not page.url or isinstance(entry, Drop):
            yield entry
            continue
        vetted, supports = entry
        if vetted.outcome is not Outcome.REFERENCE and not supports[0].checked:
            reference = Reference((Snak(REFERENCE_URL, String(page.url), "url"),))
            supports = (Support(reference, vetted.candidate.evidence),)
        yield vetted, supports
