"""Likeness by words: TF-IDF, and LSA over it."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice
from math import isqrt

import numpy as np
from scipy.sparse import csr_array
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.preprocessing import normalize

from core.errors import InputError
from core.related.arrays import Weights, row_of
from core.related.articles import Article
from core.text.language import entries, wording
from core.text.words import fold, folded_words, stem

_TERMS = 200  # an article's heaviest; the others are common, and so are slow to follow
_TOPICS = 200
_FEWEST_FOR_TOPICS = 100  # articles
_FAINTEST = 0.1  # an article that the topics hardly cover is not scaled up into noise
_SHORTEST_SHOWN = 3


class Bags:
    """The articles as weighted bags of word stems."""

    def __init__(self, articles: Sequence[Article]) -> None:
        if not any(map(_terms, articles)):
            raise InputError("the articles have no words to compare")
        vectorizer = TfidfVectorizer(analyzer=_terms, sublinear_tf=True, dtype=np.float32)
        self._articles = articles
        self._rows = _heaviest(csr_array(vectorizer.fit_transform(articles)))
        self._postings = self._rows.T.tocsr()
        self._stems = vectorizer.get_feature_names_out()

    def likeness(self, number: int) -> Weights:
        """The cosine of one article with each."""
        terms, weights = row_of(self._rows, number)
        cosines: Weights = self._postings[terms].T @ weights
        return cosines

    def topics(self) -> Weights | None:
        """Each article's LSA vector; None where the corpus is too small to have topics."""
        articles, terms = self._rows.shape
        size = min(_TOPICS, 2 * isqrt(articles))
        if articles < _FEWEST_FOR_TOPICS or terms <= size:
            return None
        vectors: Weights = TruncatedSVD(size, random_state=0).fit_transform(self._rows)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(_FAINTEST)
        return np.ascontiguousarray(vectors)

    def shared(self, first: int, second: int, most: int) -> list[str]:
        """The most telling words that both articles have, as the first writes them."""
        (ours, our_weights), (theirs, their_weights) = (
            row_of(self._rows, number) for number in (first, second)
        )
        terms, here, there = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
        order = np.argsort(-our_weights[here] * their_weights[there], kind="stable")
        source, other = self._articles[first], fold(self._articles[second].text)
        folded = fold(source.text)
        found = (
            _in_both(term, folded, other, source.language) for term in self._stems[terms[order]]
        )
        return [
            source.text[match.start() : match.end()] for match in islice(filter(None, found), most)
        ]


def _terms(article: Article) -> list[str]:
    language = article.language
    return [term for word in folded_words(article.text) if (term := _term(word, language))]


@lru_cache(maxsize=1 << 18)
def _term(word: str, language: str) -> str | None:
    is_empty = word in _stop_words(language) or (len(word) == 1 and word.isascii())
    return None if is_empty else stem(word, language)


@cache
def _stop_words(language: str) -> frozenset[str]:
    own = frozenset(map(fold, entries(wording(language).function_words)))
    return own.union(ENGLISH_STOP_WORDS) if language == "en" else own


def _heaviest(rows: csr_array) -> csr_array:
    for number in np.flatnonzero(np.diff(rows.indptr) > _TERMS).tolist():
        _, weights = row_of(rows, number)
        weights[np.argsort(-weights, kind="stable")[_TERMS:]] = 0
    rows.eliminate_zeros()
    return normalize(rows, copy=False)


def _in_both(term: str, text: str, other: str, language: str) -> re.Match[str] | None:
    """A stem may come from different words in the two texts, and then they share none."""
    for match in _words_from(term, text):
        word = match[0]
        if len(word) >= _SHORTEST_SHOWN and not word.isdigit() and _term(word, language) == term:
            return match if any(each[0] == word for each in _words_from(word, other)) else None
    return None


def _words_from(start: str, text: str) -> list[re.Match[str]]:
    matches = re.finditer(rf"{re.escape(start)}[^\W_]*", text)
    return [match for match in matches if not text[match.start() - 1 : match.start()].isalnum()]
