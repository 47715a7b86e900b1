"""From a page of any site to a Document that knows its subject and how to cite itself."""

from dataclasses import replace
from datetime import date

from msgspec import structs

from bot.sites.description import Description, shipped_for
from core.documents import parse
from core.documents.model import Document, Page, Paragraph, RawPage, Text
from core.documents.web import WebPage, read_web_page
from core.kb import KnowledgeBase
from core.linking.outside import OutsideDocument
from core.linking.profile import PERSON, kind_of_item, read_profile
from core.linking.subjects import Subject, resolve_subject
from core.references.build import build_reference
from core.references.reading import Source
from core.references.shelf import is_citable
from core.references.tiers import Tiers
from core.suggestions.provenance import provenance
from core.wikibase import Entity, Reference, Snak
from core.wikibase.statements import IMPORT_URL, REFERENCE_URL

_MAIN_SUBJECT = "P921"


class SitePage(RawPage, frozen=True, kw_only=True):
    """A page that was fetched from a site or, if `page.site` is set, from a Wikisource."""

    source: Source
    description: Description
    own_item: str | None = None  # on Wikisource, the item of the article or of the author


def open_page(raw: RawPage, kb: KnowledgeBase, tiers: Tiers) -> Document:
    """Parse a page. One that is off Wikipedia becomes an OutsideDocument."""
    if not isinstance(raw, SitePage):
        if raw.page.site or raw.format != "html":
            return parse(raw)
        raw = _saved(raw)
    web = raw.source.page
    own = kb.entity(raw.own_item) if raw.own_item else None
    profile, identifier = read_profile(web), raw.description.identifier_at(web.url)
    subject = _given_subject(raw, own, kb) or resolve_subject(kb, web, profile, identifier)
    # With no site, no reader can take a Wikisource article's own item for its subject.
    page = structs.replace(raw.page, site=None, item=subject.item)
    parsed = parse(RawPage(page, "html", raw.content))
    return OutsideDocument(
        page,
        parsed.tables,
        parsed.paragraphs if raw.content else [Paragraph(Text(b.text)) for b in web.blocks],
        parsed.templates,
        web=web,
        profile=profile,
        subject=subject,
        identifier=identifier,
        reference=_reference(raw, own, subject, identifier, tiers),
    )


def wikisource_page(
    raw: RawPage, day: date, description: Description, own_item: str | None
) -> SitePage:
    """An article is named by the end of its title, after the work or the namespace."""
    name = raw.page.title.rpartition("/")[2]
    web = replace(_read(raw), title=name if "/" in raw.page.title else name.split(":", 1)[-1])
    source = Source(web, web.url, day)
    return SitePage(
        raw.page, "html", raw.content, source=source, description=description, own_item=own_item
    )


def _saved(raw: RawPage) -> SitePage:
    """A file does not say on which day it was fetched."""
    web = _read(raw)
    source = Source(web, web.url, None)
    return SitePage(raw.page, "html", raw.content, source=source, description=shipped_for(web.url))


def _read(raw: RawPage) -> WebPage:
    return read_web_page(str(raw.content), raw.page.url or "")


def _given_subject(raw: SitePage, own: Entity | None, kb: KnowledgeBase) -> Subject | None:
    if raw.page.item:
        return Subject(raw.page.item, "the input names the item", True)
    if own and kind_of_item(kb, own) == PERSON:
        return Subject(own.id, "the item links to this page", True)
    if own and raw.description.work and len(subjects := own.targets(_MAIN_SUBJECT)) == 1:
        return Subject(subjects[0], f"it is the main subject of {own.id}", True)
    return None


def _reference(
    raw: SitePage, own: Entity | None, subject: Subject, identifier: Snak | None, tiers: Tiers
) -> Reference | None:
    source, work = raw.source, raw.description.work
    if raw.page.site:
        article = own.id if own and work and own.id != subject.item else None
        return _transcription(raw.page, source, article or work)
    if not source.url:
        return Reference(())
    if not is_citable(source, tiers):
        return None
    identifiers = [identifier] if identifier else []
    return build_reference(source, work=work or tiers.work(source.url), identifiers=identifiers)


def _transcription(page: Page, source: Source, work: str | None) -> Reference:
    """The source is the printed work. Wikisource is where it was read, so it is not in P854."""
    read_from = provenance(page)
    if not work:
        return read_from
    stated = (s for s in build_reference(source, work=work).snaks if s.property != REFERENCE_URL)
    return Reference((*stated, *(s for s in read_from.snaks if s.property == IMPORT_URL)))
