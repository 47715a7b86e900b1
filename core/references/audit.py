"""Checks the references that an item has: are their pages alive, and do they say so?"""

from collections.abc import Collection, Iterator

from msgspec import Struct

from core.kb import KnowledgeBase
from core.references.build import ARCHIVE_URL
from core.references.existing import checkable
from core.references.identifiers import EXTERNAL_ID, record_at, records
from core.references.reading import Source, read_copy
from core.references.shelf import Library
from core.references.tiers import Tier
from core.references.verify import verify
from core.references.web import Miss, Problem
from core.suggestions.vet import named_ids
from core.wikibase import Entity, Reference, Statement, String
from core.wikibase.statements import REFERENCE_URL

SUPPORTED, UNCONFIRMED, UNCHECKED = "supported", "unconfirmed", "unchecked"


class Audited(Struct, frozen=True):
    """One reference. `status` is supported, refuted, unconfirmed, unchecked or a `Problem`."""

    statement: Statement
    url: str
    status: str
    detail: str  # the passage, or what is wrong


def audit(
    item: Entity, kb: KnowledgeBase, library: Library, properties: Collection[str] = ()
) -> Iterator[Audited]:
    """A result for each reference that leads to a web page."""
    cited = [
        (statement, urls)
        for statement in checkable(item, kb, properties)
        for reference in statement.references
        if (urls := _addresses(reference, kb))
    ]
    kb.entities(key for statement, _ in cited for key in named_ids(item.id, statement))
    citable = (urls for _, urls in cited if library.tiers.tier(urls[0]) is not Tier.NEVER)
    wanted = list(dict.fromkeys(url for urls in citable for url in urls))[: library.budget]
    pages = {copy.asked: read_copy(copy) for copy in library.web.fetch_all(wanted)}
    for statement, urls in cited:
        if library.tiers.tier(urls[0]) is Tier.NEVER:
            yield Audited(statement, urls[0], Problem.NOT_CITABLE, "it is no independent source")
            continue
        results = [_check(item, statement, url, pages.get(url), kb) for url in urls]
        yield next((result for result in results if result.status == SUPPORTED), results[0])


def _addresses(reference: Reference, kb: KnowledgeBase) -> list[str]:
    """The page, and then its archived copy."""

    def urls(property_id: str) -> list[str]:
        return [value.text for value in reference.values(property_id) if isinstance(value, String)]

    identifiers = (snak for snak in reference.snaks if snak.datatype == EXTERNAL_ID)
    pages = urls(REFERENCE_URL) or [record.url for record in records(identifiers, kb)]
    return pages[:1] + urls(ARCHIVE_URL)[:1]


def _check(
    item: Entity, statement: Statement, url: str, source: Source | Miss | None, kb: KnowledgeBase
) -> Audited:
    if source is None:
        return Audited(statement, url, UNCHECKED, "the fetch budget is spent")
    if isinstance(source, Miss):
        return Audited(statement, url, source.problem, source.detail)
    is_items_page = record_at([url, source.url], item, kb) is not None
    verdict = verify(source.page, item, statement, kb, is_items_page=is_items_page)
    if verdict.verdict == "unknown":
        return Audited(statement, url, UNCONFIRMED, "the statement was not found on the page")
    return Audited(statement, url, verdict.verdict, verdict.quote)
