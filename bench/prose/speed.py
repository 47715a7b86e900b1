"""Running text a CPU second, beside spaCy's parser.

    python -m bench.prose.speed INDEX [PYTHON_WITH_SPACY]

Both get the same paragraphs, already out of wikitext, and load their models beforehand.
"""

import json
import subprocess
import sys
import time
from itertools import islice

from bench.data import DATA
from core.documents import parse
from core.documents.files import read_pages
from core.documents.model import Document
from core.kb import KnowledgeBase
from core.readers import Guidance
from core.readers.prose import read
from core.readers.prose.extractor import load_extractor
from core.readers.prose.reading import read_facts

PAGES = 20
PEER = """
import json, sys, time, spacy
texts = json.load(sys.stdin)
nlp = spacy.load("en_core_web_sm", enable=["tok2vec", "parser"])
nlp("Warm up.")
start = time.process_time()
for _ in nlp.pipe(texts): pass
print(time.process_time() - start)
"""


def main(index: str, peer: str | None = None) -> None:
    pages = islice(
        read_pages(DATA / "wikipedia" / "enwiki-pages-inferred-titles.xml.bz2"), 0, PAGES * 5 + 1, 5
    )
    first, *documents = [
        Document(raw.page, paragraphs=list(parse(raw).paragraphs)) for raw in pages
    ]
    texts = [paragraph.content.text for document in documents for paragraph in document.paragraphs]
    jobs = {
        "the reader": lambda document, kb: list(read(document, kb, Guidance())),
        "`facts`": lambda document, kb: read_facts(document, kb, load_extractor("en"), 0.4),
    }
    seconds = {}
    for name, job in jobs.items():
        with KnowledgeBase.open(index) as kb:
            job(first, kb)
            start = time.process_time()
            for document in documents:
                job(document, kb)
            seconds[name] = time.process_time() - start
    if peer:
        done = subprocess.run(
            [peer, "-c", PEER], input=json.dumps(texts), capture_output=True, text=True, check=True
        )
        seconds["spaCy"] = float(done.stdout)
    words = sum(len(text.split()) for text in texts)
    for name, taken in seconds.items():
        ratio = f", {seconds['spaCy'] / taken:.1f} times spaCy" if peer else ""
        print(f"{name}: {words / taken:,.0f} words a CPU second{ratio}")


if __name__ == "__main__":
    main(*sys.argv[1:])
