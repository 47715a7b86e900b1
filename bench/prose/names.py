"""Train the model of what names look like: `python -m bench.prose.names INDEX`."""

import gzip
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from bench.data import DATA
from bench.prose.corpora import records
from core.documents import parse
from core.documents.files import read_pages
from core.kb import schema
from core.lexicon.kinds import kind_of
from core.readers.prose import grammar
from core.readers.prose.sorts import SORTS, WEIGHT_UNIT, Names, name_features, sort_of_kind

DOCRED_SORTS = {"PER": "person", "LOC": "place", "ORG": "organisation"}
# Most items are works, whose titles may be anything; most names in a text are not.
SHARES = {"work": 0.15, "other": 0.3, "event": 0.3, "structure": 0.5}


def indexed_names(index: Path) -> Iterator[tuple[str, str, float]]:
    """Each label with its sort, weighed by how much the index knows of the item."""
    connection = schema.connect_read_only(index)
    for (data,) in connection.execute("SELECT data FROM entities"):
        entity = schema.decode_entity(data)
        label = entity.labels.get("en", "") if entity else ""
        if label[:1].isupper() and (kind := kind_of(entity)):
            sort = sort_of_kind(kind)
            weight = min(8, 1 + len(entity.statements) / 3) * SHARES.get(sort, 1)
            yield (
                label.partition(",")[0],
                sort,
                weight * (3 if kind in ("country", "region") else 1),
            )
            if sort == "person" and len(words := label.split()) == 2:
                yield from ((word, sort, weight * 0.15) for word in words)


def written_names() -> Iterator[tuple[str, str, float]]:
    for document in records("facts/redocred-dev"):
        for mention in (mention for entity in document["entities"] for mention in entity):
            if mention["type"] in DOCRED_SORTS:
                yield mention["name"], DOCRED_SORTS[mention["type"]], 1.5


def fit(examples: Iterable[tuple[str, str, float]]) -> dict[str, tuple[int, ...]]:
    weighed: Counter[tuple[str, str]] = Counter()
    for name, sort, weight in examples:
        weighed[name, sort] += weight
    vectoriser = CountVectorizer(analyzer=lambda name: list(name_features(name)), dtype=np.float32)
    matrix = vectoriser.fit_transform(name for name, _ in weighed)
    features = vectoriser.get_feature_names_out()
    is_word = np.array([name.startswith("is ") and name.count(" ") < 3 for name in features])
    kept = (np.asarray(matrix.sum(axis=0)).ravel() > 1) | is_word
    labels = [SORTS.index(sort) for _, sort in weighed]
    classifier = LogisticRegression(C=1, solver="saga", max_iter=15, tol=0.01, random_state=0)
    classifier.fit(matrix[:, kept], labels, sample_weight=np.minimum(list(weighed.values()), 12))
    table = (classifier.coef_.T / WEIGHT_UNIT).round().astype(int)
    table[list(features[kept]).index("bias")] += (classifier.intercept_ / WEIGHT_UNIT).astype(int)
    rows = zip(features[kept], table.tolist(), strict=True)
    return {name: tuple(row) for name, row in rows if max(row) - min(row) >= 9}


def common_words(texts: Iterable[str]) -> frozenset[str]:
    """Words that within a sentence are not seldom in lower case."""
    counts = Counter(word for text in texts for word in re.findall(r"(?<=[a-z,] )[^\W\d]+", text))
    lower = (word for word, count in counts.items() if word.islower() and count > 1)
    return frozenset(word for word in lower if counts[word] * 2 > counts[word.capitalize()])


def wiki_texts(name: str, pages: int) -> Iterator[str]:
    for raw in islice(read_pages(DATA / "wikipedia" / name), pages):
        yield from (paragraph.content.text for paragraph in parse(raw).paragraphs)


def main(index: Path) -> None:
    common = {
        "en": common_words(wiki_texts("enwiki-pages.xml.bz2", 200)),
        "it": common_words(wiki_texts("itwiki-pages.xml.bz2", 500)),
    }
    model = Names(fit([*indexed_names(index), *written_names()]), common)
    encoded = msgspec.json.encode(model, order="deterministic")
    (grammar.DATA / "names.json.gz").write_bytes(gzip.compress(encoded, mtime=0))
    print(len(model.weights), "features;", {code: len(words) for code, words in common.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
