"""The categories reader on the English pages in the dumps.

python -m bench.categories INDEX            the labelled sample's figures
python -m bench.categories INDEX --sample   print the sample, to be labelled
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bench.data import DATA
from bench.taxonomy import score_samples
from core.documents import parse
from core.documents.files import read_pages
from core.documents.model import Document
from core.kb import KnowledgeBase
from core.literals import describe_value
from core.pipeline import glean
from core.readers import Guidance

DUMPS = ("enwiki-pages.xml.bz2", "enwiki-pages-inferred-titles.xml.bz2")
_SAMPLE, _SEED = 100, 9


def documents() -> Iterator[Document]:
    for name in DUMPS:
        yield from map(parse, read_pages(DATA / "wikipedia" / name))


def suggestions(kb: KnowledgeBase, guidance: Guidance) -> list[str]:
    """Each in words, with its category."""
    worded, properties = [], Counter[str]()
    for document in documents():
        for found in glean(document, kb, guidance).suggestions:
            statement = found.statement
            value = describe_value(statement.value, found.labels, "en")
            category = found.supports[0].evidence.passage.partition(":")[2]
            worded.append(f"{found.labels[found.item]} {statement.property} {value} [{category}]")
            properties[statement.property] += 1
    print(f"{len(worded):,} suggestions: {dict(properties.most_common())}")
    return worded


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path)
    parser.add_argument("--sample", action="store_true")
    arguments = parser.parse_args()
    with KnowledgeBase.open(arguments.index) as kb:
        worded = suggestions(kb, Guidance(("categories",)))
    drawn = [("suggestion", text) for text in random.Random(_SEED).sample(worded, _SAMPLE)]
    if arguments.sample:
        print("\n".join("\t".join(row) for row in drawn))
    else:
        score_samples(drawn)


if __name__ == "__main__":
    main()
