"""The time to recommend for one article among many, with scikit-learn's TF-IDF search beside it.

python -m bench.related_speed INDEX [--articles 100000]

Each article is three real paragraphs of one Wikipedia page, with the items that they link to.
The encoder's vectors are random ones of the same size: their values do not change the time.
"""

import argparse
import random
import resource
import time
from collections.abc import Callable
from statistics import quantiles

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from bench.data import DATA
from core.documents import parse
from core.documents.files import read_pages
from core.documents.model import Document
from core.kb import KnowledgeBase
from core.related.articles import Article, read_article
from core.related.recommender import Recommender

PAGES = DATA / "wikipedia" / "enwiki-pages-inferred-titles.xml.bz2"
PARAGRAPHS = 20  # of each page
DIMENSIONS = 384
TOP = 5


def make_articles(kb: KnowledgeBase, count: int) -> list[Article]:
    pages = []
    for document in map(parse, read_pages(PAGES)):
        long = [each for each in document.paragraphs if len(each.content.text) > 200][:PARAGRAPHS]
        parts = [read_article(0, "", Document(document.page, paragraphs=[p]), kb) for p in long]
        pages += [parts] if len(parts) >= 3 else []
    chance = random.Random(0)
    articles = []
    for number in range(count):
        parts = chance.sample(chance.choice(pages), 3)
        items = {item: weight for part in parts for item, weight in part.items.items()}
        articles.append(Article(number, "", "\n".join(part.text for part in parts), items=items))
    return articles


def report(name: str, ask: Callable[[int], object], numbers: list[int]) -> None:
    times = []
    for number in numbers:
        start = time.process_time()
        ask(number)
        times.append(1000 * (time.process_time() - start))
    cuts = quantiles(times, n=20)
    print(f"{name}: median {cuts[9]:.1f} ms, 95th percentile {cuts[18]:.1f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", help="an index of kb/union.json.gz")
    parser.add_argument("--articles", type=int, default=100_000)
    options = parser.parse_args()
    with KnowledgeBase.open(options.index) as kb, threadpool_limits(1):
        articles = make_articles(kb, options.articles)
        words = np.mean([len(article.text.split()) for article in articles])
        shape = (len(articles), DIMENSIONS)
        meanings = normalize(np.random.default_rng(0).standard_normal(shape, np.float32))
        start = time.process_time()
        recommender = Recommender(articles, kb, meanings)
        seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF)
        print(f"{len(articles):,} articles of {words:.0f} words")
        print(f"built in {seconds:.0f} CPU s; peak memory {peak.ru_maxrss / 1e6:.1f} GB")
        numbers = random.Random(1).sample(range(len(articles)), 200)
        report("wikiglean, explained", lambda number: recommender.related(number, TOP), numbers)

        vectorizer = TfidfVectorizer(sublinear_tf=True, stop_words="english", dtype=np.float32)
        rows = vectorizer.fit_transform(article.text for article in articles)
        peer = NearestNeighbors(n_neighbors=TOP + 1, metric="cosine").fit(rows)
        report("scikit-learn", lambda number: peer.kneighbors(rows[number]), numbers[:20])


if __name__ == "__main__":
    main()
