"""Ranking a corpus for one of its articles."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from itertools import product
from typing import NamedTuple

import numpy as np

from core.kb import KnowledgeBase
from core.related.arrays import Weights, rarity, strongest, table
from core.related.articles import Article
from core.related.explanations import explain, explain_by_words
from core.related.facts import public_facts
from core.related.graph import Connection, Graph
from core.related.words import Bags

_KNOWLEDGE = 0.25  # the share of what the texts leave that the strongest connection can add
_LEADING_ITEMS = 6
_WORTH_TELLING = 0.12  # a weaker connection is an accident, and shared words say more
_WORDS_SHOWN = 3
_NOTHING = 1e-4  # a lower score is a rounding error


class Recommendation(NamedTuple):
    """`score` runs from 0 to 1. Without a `connection`, an explanation is from shared words."""

    article: Article
    score: float
    explanation: str | None
    connection: Connection | None = None

    @property
    def basis(self) -> str | None:
        """What the explanation rests on: a `Way`, or `words`."""
        return self.connection.way if self.connection else self.explanation and "words"


class Recommender:
    """Build it once for a corpus, and ask it about any article.

    `meanings` has a unit vector for each article, from an encoder. Without it, LSA stands in.
    """

    def __init__(
        self,
        articles: Sequence[Article],
        kb: KnowledgeBase | None = None,
        meanings: Weights | None = None,
    ) -> None:
        self._articles, self._kb = articles, kb
        self._bags = Bags(articles)
        self.meanings = self._bags.topics() if meanings is None else meanings
        self._items = _leading_items(articles)
        named = sorted({item for own in self._items for item in own})
        facts = public_facts(kb, kb.entities(named).values()) if kb else {}
        self._graph = Graph({item: facts.get(item, ()) for item in named})
        numbers = self._graph.numbers
        rows = [{numbers[item]: weight for item, weight in own.items()} for own in self._items]
        self._mentions = table(rows, len(named))
        self._mentioned_in = self._mentions.T.tocsr()

    def scores(self, number: int) -> Weights:
        """How well each article follows the one at that place in the corpus."""
        text = self._bags.likeness(number)
        if self.meanings is not None:
            text = (text + (self.meanings @ self.meanings[number]).clip(0)) / 2
        items = self._mentions[[number]].toarray()[0]
        knowledge = strongest(self._graph.spread(items), self._mentioned_in)
        scores: Weights = (text + (1 - text) * _KNOWLEDGE * knowledge).clip(0, 1)
        scores[number] = 0
        return scores

    def related(self, number: int, top: int, min_score: float = 0) -> list[Recommendation]:
        """The best ones first. What has nothing in common with the article is left out."""
        scores = self.scores(number)
        top = min(top, len(scores))
        least = max(np.partition(scores, -top)[-top], min_score, _NOTHING)
        good = np.flatnonzero(scores >= least)
        best = good[np.argsort(-scores[good], kind="stable")[:top]]
        return [self._recommend(number, other, float(scores[other])) for other in best]

    def _recommend(self, number: int, other: int, score: float) -> Recommendation:
        article, language = self._articles[other], self._articles[number].language
        for connection in self._connections(number, other):
            if self._kb and (explanation := explain(connection, self._kb, language)):
                return Recommendation(article, score, explanation, connection)
        words = self._bags.shared(number, other, _WORDS_SHOWN)
        return Recommendation(article, score, explain_by_words(words, language))

    def _connections(self, number: int, other: int) -> list[Connection]:
        ours, theirs = self._items[number], self._items[other]
        found = [
            connection._replace(strength=connection.strength * ours[source] * theirs[target])
            for source, target in product(ours, theirs)
            if (connection := self._graph.connection(source, target))
        ]
        return sorted((each for each in found if each.strength >= _WORTH_TELLING), reverse=True)


def _leading_items(articles: Sequence[Article]) -> list[dict[str, float]]:
    """For each article, the items that are prominent in it and rare in the corpus."""
    counts = Counter(item for article in articles for item in article.items)
    rarities = {item: rarity(count, len(articles)) for item, count in counts.items()}
    weighed = (
        [(item, prominence * rarities[item]) for item, prominence in article.items.items()]
        for article in articles
    )
    return [dict(nlargest(_LEADING_ITEMS, own, key=lambda pair: pair[1])) for own in weighed]
