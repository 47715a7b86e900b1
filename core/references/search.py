"""Looks for each fact's source, step by step from the nearest footnote outwards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from core.documents.model import Citation, Document, Page
from core.kb import KnowledgeBase
from core.references.identifiers import Record, identifiers, record_at, records
from core.references.leads import Article, address
from core.references.reading import Source
from core.references.shelf import Library, Shelf
from core.references.tiers import Tier
from core.references.verify import THRESHOLD, Verdict, verify
from core.wikibase import Entity, Statement

# Each step tries its first few leads, and more only for the facts that those did not settle.
_WAVES = (3, 10)
_KNOWN_WEIGHT = 0.5  # where the budget is short, a new statement goes before a known one
_BUDGET_PER_ARTICLE = 4  # leaves enough to fetch the footnotes that the articles give


class Sighting(NamedTuple):
    """A page that supports a fact, or refutes it."""

    citation: Citation
    source: Source
    verdict: Verdict
    tier: Tier
    is_archived: bool
    record: Record | None


def deciding(sightings: Iterable[Sighting]) -> Sighting | None:
    """The best source's word. Between equals, a refutation stands."""
    return min(
        sightings,
        key=lambda s: (s.tier, s.verdict.verdict == "supported", s.is_archived),
        default=None,
    )


@dataclass(eq=False)
class Fact:
    """A statement in want of a source, and what the search has found."""

    item: Entity
    statement: Statement
    leads: Sequence[Citation] = ()  # nearest first
    group: str = ""  # its table
    is_known: bool = False
    threshold: float = THRESHOLD
    sightings: list[Sighting] = field(default_factory=list)
    tried: set[str] = field(default_factory=set)

    @property
    def is_settled(self) -> bool:
        return any(sighting.tier < Tier.WEAK for sighting in self.sightings)


Step = Callable[[Fact], Iterable[Citation]]
_Ask = tuple[Fact, int, Citation]  # with the lead's rank among the fact's


class Search:
    """The facts of one page or item, which share the pages fetched and the budget."""

    def __init__(
        self,
        facts: Sequence[Fact],
        kb: KnowledgeBase,
        library: Library,
        document: Document | None = None,
    ) -> None:
        self._facts, self._kb, self._library, self._document = facts, kb, library, document
        self._shelf = Shelf(library)
        self._articles: dict[str, list[Article]] = {}
        self._fetched_articles = 0
        self._served: dict[str, Counter[Citation]] = defaultdict(Counter)

    def run(self) -> None:
        """Fill in each fact's `sightings`."""
        steps = (self.near, self.table, self.general, self.article, self.table, self.identifiers)
        for step in steps:
            leads = {fact: self.usable(step, fact) for fact in self._facts if not fact.is_settled}
            for reach in _WAVES:
                self._consult(_asks(leads, reach))

    def first_urls(self) -> list[str]:
        """The pages that `run` will ask for first."""
        leads = {fact: self.usable(self.near, fact) for fact in self._facts}
        return self._shelf.affordable(_by_demand(_asks(leads, _WAVES[0]), address))

    def usable(self, step: Step, fact: Fact) -> list[Citation]:
        """A step's leads that may be cited and are new to the fact."""
        worthy = filter(self._shelf.is_worth_trying, step(fact))
        return list(islice((c for c in worthy if address(c) not in fact.tried), _WAVES[-1]))

    def near(self, fact: Fact) -> Iterable[Citation]:
        """The footnotes and links that its reader found around it."""
        return fact.leads

    def table(self, fact: Fact) -> Iterable[Citation]:
        """Pages that supported its neighbours: one often gives a whole table."""
        return (citation for citation, _ in self._served[fact.group].most_common(_WAVES[0]))

    def general(self, _: Fact) -> Iterable[Citation]:
        """The page's general references and external links."""
        return self._document.sources if self._document else ()

    def article(self, fact: Fact) -> Iterable[Citation]:
        """The footnotes of the subject's own articles, taking turns."""
        key = fact.item.id
        if key not in self._articles and (documents := self._articles_for(fact)) is not None:
            self._articles[key] = [Article(each, self._kb) for each in documents]
        lists = [article.leads(fact.statement.value) for article in self._articles.get(key, ())]
        ranked = (pair for leads in lists for pair in enumerate(leads))
        return (citation for _, citation in sorted(ranked, key=lambda pair: pair[0]))

    def identifiers(self, fact: Fact) -> Iterable[Citation]:
        """The subject's entries in databases, the better ones first."""
        if not self._goes_afield(fact):
            return ()
        urls = (record.url for record in records(identifiers(fact.item), self._kb))
        return (Citation(url=url) for url in sorted(urls, key=self._library.tiers.tier))

    def _goes_afield(self, fact: Fact) -> bool:
        """A page's known statements get only what the page offers; the rest is `cite`'s job."""
        return self._shelf.budget > 0 and not (fact.is_known and self._document)

    def _articles_for(self, fact: Fact) -> list[Document] | None:
        if self._document and _is_about(self._document.page, fact.item):
            return [self._document]
        if not self._goes_afield(fact):
            return None
        allowed = max(1, self._library.budget // _BUDGET_PER_ARTICLE) - self._fetched_articles
        count = min(allowed, self._shelf.budget)
        documents = list(islice(self._library.articles(fact.item), count))
        self._fetched_articles += len(documents)
        self._shelf.budget -= len(documents)
        return documents

    def _consult(self, asks: list[_Ask]) -> None:
        """The live pages first; then the archived copies, for the facts that are still open."""
        for locate, is_archived in ((address, False), (self._shelf.archive_of, True)):
            asks = [ask for ask in asks if not ask[0].is_settled]
            self._shelf.load(_by_demand(asks, locate))
            for fact, _, citation in asks:
                if (url := locate(citation)) and url not in fact.tried:
                    self._check(fact, citation, url, is_archived)

    def _check(self, fact: Fact, citation: Citation, url: str, is_archived: bool) -> None:
        source = self._shelf.get(url)
        if source is not None:
            fact.tried.add(url)
        if not isinstance(source, Source):
            return
        cited = address(citation) or url
        record = record_at([cited, source.url], fact.item, self._kb)
        verdict = verify(
            source.page,
            fact.item,
            fact.statement,
            self._kb,
            is_items_page=record is not None,
            threshold=fact.threshold,
        )
        tier = self._library.tiers.tier(cited if is_archived else source.page.url)
        if verdict.verdict == "supported" and not record:
            self._served[fact.group][citation] += 1
        if verdict.verdict == "supported" or (verdict.verdict == "refuted" and tier < Tier.WEAK):
            fact.sightings.append(Sighting(citation, source, verdict, tier, is_archived, record))


def _is_about(page: Page, item: Entity) -> bool:
    sitelink = item.sitelinks.get(page.site or "")
    return item.id == page.item or (sitelink is not None and sitelink.title == page.title)


def _asks(leads: dict[Fact, list[Citation]], reach: int) -> list[_Ask]:
    return [(fact, *lead) for fact in leads for lead in enumerate(leads[fact][:reach])]


def _by_demand(asks: Iterable[_Ask], locate: Callable[[Citation], str | None]) -> list[str]:
    """URLs, first those that are nearest to the most facts."""
    demand: dict[str, float] = defaultdict(float)
    for fact, rank, citation in asks:
        if url := locate(citation):
            demand[url] += (_KNOWN_WEIGHT if fact.is_known else 1) / (rank + 1)
    return sorted(demand, key=lambda url: -demand[url])
