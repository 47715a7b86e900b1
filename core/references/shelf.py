"""The pages consulted for one wiki page or item: each is fetched and read once, within a budget."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from core.documents.html.citations import split_archive
from core.documents.model import Citation, Document
from core.references.leads import address
from core.references.reading import Source, is_second_hand, read_copy
from core.references.tiers import Tier, Tiers, load_tiers
from core.references.web import Miss, Problem, Web
from core.suggestions.thresholds import DEFAULT_FETCH_BUDGET
from core.wikibase import Entity
from core.wikibase.sources import url_key


@dataclass(frozen=True)
class Library:
    """Where sources are looked for. `articles` gives an item's articles, each costing a fetch."""

    web: Web
    tiers: Tiers = field(default_factory=load_tiers)
    budget: int = DEFAULT_FETCH_BUDGET
    articles: Callable[[Entity], Iterable[Document]] = lambda _: ()
    consulted: Counter[str] = field(default_factory=Counter)  # pages, as `read` or by problem


class Shelf:
    """A page that may not be cited is not fetched or, if only its content shows that, not kept."""

    def __init__(self, library: Library) -> None:
        self._web, self._tiers, self._consulted = library.web, library.tiers, library.consulted
        self._pages: dict[str, Source | Miss] = {}
        self._worth: dict[Citation, bool] = {}
        self.budget = library.budget

    def is_worth_trying(self, citation: Citation) -> bool:
        """Whether it names a page that may be cited, and that might be had."""
        if citation not in self._worth:
            url = address(citation)
            is_allowed = url and self._tiers.tier(url) is not Tier.NEVER
            copies = filter(None, (url, self.archive_of(citation)))
            self._worth[citation] = bool(is_allowed) and any(map(self._web.can_try, copies))
        return self._worth[citation]

    def archive_of(self, citation: Citation) -> str | None:
        """Its archive link. Anyone can write one, so it must be a known archive's, of that page."""
        link, url = citation.archive_url, address(citation)
        if not (link and url and self._tiers.is_archive(link)):
            return None
        original, recognised = split_archive(link)
        is_of_another = recognised and original and _bare(original) != _bare(url)
        return None if is_of_another else link

    def affordable(self, urls: Iterable[str]) -> list[str]:
        """The first of the URLs that are still to be fetched, as many as the budget allows."""
        new = {url_key(url): url for url in urls if url_key(url) not in self._pages}
        return list(filter(self._web.can_try, new.values()))[: self.budget]

    def load(self, urls: Iterable[str]) -> None:
        """Fetch and read what is affordable."""
        wanted = self.affordable(urls)
        self.budget -= len(wanted)
        for copy in self._web.fetch_all(wanted):
            source = read_copy(copy)
            if isinstance(source, Source) and not is_citable(source, self._tiers):
                source = Miss(copy.asked, Problem.NOT_CITABLE, "it is no independent source")
            self._pages[url_key(copy.asked)] = source
            self._consulted[source.problem if isinstance(source, Miss) else "read"] += 1

    def get(self, url: str) -> Source | Miss | None:
        """None for a page that was not loaded."""
        return self._pages.get(url_key(url))


def is_citable(source: Source, tiers: Tiers) -> bool:
    """By its site's tier and, for a site that is not listed, by what the page shows of itself."""
    urls = [split_archive(url)[0] or url for url in (source.url, source.page.url)]
    if Tier.NEVER in map(tiers.tier, urls):
        return False
    return tiers.is_listed(urls[-1]) or not is_second_hand(source.page)


def _bare(url: str) -> str:
    return url_key(url).replace(":80/", "/", 1)  # the Wayback Machine often adds the port
