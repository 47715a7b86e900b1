"""The reference for a fact that was found on a page, and the evidence that an editor is shown."""

import re
from collections.abc import Iterable
from datetime import date

from babel import localedata

from core.documents.web import WebPage
from core.references.reading import Source
from core.references.verify import Verdict
from core.suggestions.model import Evidence
from core.wikibase import EntityId, Monolingual, Reference, Snak, String, Time
from core.wikibase.statements import REFERENCE_URL, RETRIEVED

STATED_IN, TITLE, QUOTATION = "P248", "P1476", "P1683"
ARCHIVE_URL, ARCHIVE_DATE = "P1065", "P2960"

_LONGEST_TITLE = 400
_LONGEST_QUOTATION = 150  # Wikidata is CC0, and the page is not
_TRACKING = re.compile(r"(utm_\w+|fbclid|gclid)=")
_SNAPSHOT = re.compile(r"/(\d{8})\d{6}[a-z_]*/")


def build_reference(
    source: Source,
    quote: str = "",
    *,
    archived: str | None = None,
    work: str | None = None,
    identifiers: Iterable[Snak] = (),
) -> Reference:
    """Cite a page. If `source` is an archive's copy, `archived` is the original's URL."""
    page = source.page
    snaks = [Snak(STATED_IN, EntityId(work), "wikibase-item")] if work else []
    snaks += [*identifiers, Snak(REFERENCE_URL, String(_untracked(archived or source.url)), "url")]
    if 0 < len(page.title) <= _LONGEST_TITLE:
        snaks += _text_snaks(TITLE, page.title, page)
    if archived:
        snaks.append(Snak(ARCHIVE_URL, String(page.url), "url"))
        if day := _snapshot_day(page.url):
            snaks.append(_day_snak(ARCHIVE_DATE, day))
    if source.day:
        snaks.append(_day_snak(RETRIEVED, source.day))
    if _is_quotable(quote, page):
        snaks += _text_snaks(QUOTATION, quote, page)
    return Reference(tuple(snaks))


def quoted_evidence(origin: Evidence, source: Source, verdict: Verdict) -> Evidence:
    """The passage on the cited page, filed under the wiki page and table that led to it."""
    is_label_shown = verdict.label in verdict.quote
    return Evidence(
        reader=origin.reader,
        page=origin.page,
        site=origin.site,
        group=origin.group,
        url=source.page.url,
        headings=() if is_label_shown else (verdict.label,),
        passage=verdict.quote,
        marks=verdict.marks,
    )


def _is_quotable(quote: str, page: WebPage) -> bool:
    """Short, and readable as it stands: no bare value, joined cells or tail of a sentence."""
    is_phrase = len(quote.split()) > 3 and len(quote) <= _LONGEST_QUOTATION
    opening = re.compile(rf"(^|[.!?]\s){re.escape(quote)}")
    texts = (block.text for block in page.blocks if block.kind in ("text", "item"))
    return is_phrase and any(map(opening.search, texts))


def _text_snaks(property_id: str, text: str, page: WebPage) -> list[Snak]:
    # Wikibase refuses a code that it does not know, and with it the whole edit.
    is_known = len(page.language) == 2 and localedata.exists(page.language)
    language = page.language if is_known else "und"
    line = " ".join(text.split())
    is_sound = line and line.isprintable() and "\ufffd" not in line
    return [Snak(property_id, Monolingual(line, language), "monolingualtext")] if is_sound else []


def _day_snak(property_id: str, day: date) -> Snak:
    return Snak(property_id, Time.of(day.year, day.month, day.day), "time")


def _snapshot_day(url: str) -> date | None:
    try:
        return date.fromisoformat(found[1]) if (found := _SNAPSHOT.search(url)) else None
    except ValueError:
        return None


def _untracked(url: str) -> str:
    address, _, query = url.partition("?")
    kept = "&".join(field for field in query.split("&") if not _TRACKING.match(field))
    return f"{address}?{kept}" if kept else address
