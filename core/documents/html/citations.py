"""What a footnote or an entry in a list of sources cites."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from urllib.parse import parse_qs, unquote

from msgspec.structs import replace

from core.documents import limits
from core.documents.html.text import TextBuilder
from core.documents.html.tree import Element, classes
from core.documents.model import Citation, Link, Page, Text

_ARCHIVE = re.compile(
    r"https?://(?:(?:web\.|wayback\.|www\.)?archive\.org/(?:web/)?(?=[\d*])"
    r"|archive\.(?:today|is|ph|li|vn|fo|md)/|(?:www\.)?webcitation\.org/|ghostarchive\.org/"
    r"|wayback\.archive-it\.org/|webarchive\.[a-z.]+/|archive\.wikiwix\.com/|arquivo\.pt/wayback/)"
)
_ARCHIVED_URL = re.compile(
    r"(?:/|url=)(https?(?::/|%3A%2F).+)|/\d{8,14}[a-z_]*/(?!https?[:%])([^/.]+\..+)"
)
_DOI = re.compile(r"(?:doi\.org/|\bdoi:? ?)(10\.\d{4,9}/[^\s\"]+)", re.IGNORECASE)
_ISBN = re.compile(r"ISBN(?:-1[03])?:? ?((?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx])\b")
# A citation links to these to identify or locate a work; they are not the work.
_CATALOGUE = re.compile(
    r"https?://(?:[\w.-]+\.)?(?:doi\.org|worldcat\.org|adsabs\.harvard\.edu|portal\.issn\.org"
    r"|api\.semanticscholar\.org|wiktionary\.org)/"
)
_DEEPEST_REFERRAL = 3  # a remark, its short footnote, the full citation


class Notes:
    """A page's footnotes, each read once. `find` gives the element that has an id."""

    def __init__(self, page: Page, find: Callable[[str], Element | None]) -> None:
        self._page = page
        self._find = find
        self._known: dict[str, tuple[Citation, ...]] = {}
        self._depth = 0

    def __call__(self, note_id: str) -> Sequence[Citation]:
        """The citations behind a footnote mark."""
        if note_id not in self._known and self._depth < _DEEPEST_REFERRAL:
            self._known[note_id] = ()  # notes may refer to each other
            element = self._find(note_id)
            if element is None:
                element = self._find(unquote(note_id))
            if element is not None:
                self._depth += 1
                self._known[note_id] = self.read(element)
                self._depth -= 1
        return self._known.get(note_id, ())

    def read(self, element: Element, skip_lists: bool = False) -> tuple[Citation, ...]:
        """Each work that an element cites, itself or through short citations and footnotes."""
        whole = TextBuilder(self._page, self, skip_lists).read(element, Text)
        works = [work for work in element.iter("cite", "span") if "citation" in classes(work)]
        if len(works) > 1 and not skip_lists:
            texts = [TextBuilder(self._page, self).read(work, Text) for work in works]
            own = [c for w, t in zip(works, texts, strict=True) for c in _cited(t, _coins(w))]
        else:
            own = list(_cited(whole, _coins(works[0]) if works else {}))
        full = [
            replace(citation, text=f"{whole.text} {citation.text}")
            for anchor in islice(element.iter("a"), limits.CITATIONS_IN_A_FOOTNOTE)
            if (target := anchor.get("href", "").partition("#")[2]).startswith("CITEREF")
            for citation in self(target)
        ]
        if full:
            own = [citation for citation in own if citation.url]
        cited = dict.fromkeys([*own, *full, *(note.citation for note in whole.footnotes)])
        return tuple(islice(cited, limits.CITATIONS_IN_A_FOOTNOTE))


def split_archive(url: str) -> tuple[str | None, str | None]:
    """The original URL and the archive's. An archive's short link does not tell the original."""
    archive = _ARCHIVE.match(url)
    if not archive:
        return url, None
    inner = _ARCHIVED_URL.search(url, archive.end() - 1)
    if not inner:
        return None, url
    original = inner[1] or f"http://{inner[2]}"
    if "%3A%2F" in original[:12]:
        original = unquote(original.partition("&")[0])
    return re.sub(r"^(https?:)/+", r"\1//", original), url


def _coins(work: Element) -> dict[str, list[str]]:
    """The fields that citation templates leave for machines, just after what they show."""
    following = work.getnext()
    if following is None or "Z3988" not in classes(following):
        return {}
    return parse_qs(following.get("title", ""))


def _cited(text: Text, coins: dict[str, list[str]]) -> Iterator[Citation]:
    if not text.text:
        return
    links = [link for link in text.links if link.url]
    doi = _DOI.search(" ".join([*(unquote(link.url or "") for link in links), text.text]))
    isbn = _ISBN.search(text.text)
    title = next((coins[key][0] for key in ("rft.atitle", "rft.btitle") if key in coins), None)
    work = Citation(
        text.text,
        title=title,
        doi=doi[1].rstrip(".,;") if doi else None,
        isbn=isbn[1] if isbn else None,
    )
    pages = _web_pages(text, [link for link in links if not _CATALOGUE.match(link.url or "")])
    if not pages:
        yield work
    else:
        # A template's further links are to its publisher or a copy, not to other works.
        copies, others = (pages, []) if coins else (pages[:1], pages[1:])
        archive_url = next((page.archive_url for page in copies if page.archive_url), None)
        yield replace(
            work, url=pages[0].url, archive_url=archive_url, title=title or pages[0].title
        )
        yield from others


def _web_pages(text: Text, links: list[Link]) -> list[Citation]:
    """One citation for each page linked; a page and its archived copy are one."""
    pages: list[Citation] = []
    for link in links:
        url, archive_url = split_archive(link.url or "")
        label = text.text[link.start : link.end].strip('"“”«»„ ')
        title = None if re.match(r"https?://|\[?\d*\]?$", label) else label
        last = pages[-1] if pages else None
        if last and archive_url and not last.archive_url and _may_be_same(url, last.url):
            pages[-1] = replace(last, archive_url=archive_url)
        elif last and url and not archive_url and _may_be_same(last.url, url):
            pages[-1] = replace(last, url=url)
        else:
            pages.append(Citation(text.text, url, archive_url, title))
    return pages


def _may_be_same(archived: str | None, url: str | None) -> bool:
    def bare(address: str | None) -> str:
        return re.sub(r"^https?://(www\d?\.)?|:80\b|/$", "", unquote(address or ""))

    return archived is None or bare(archived) == bare(url)
