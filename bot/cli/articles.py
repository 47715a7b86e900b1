"""The articles that `related` reads, and their vectors."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from bot.cli.corpus import Corpus
from bot.cli.progress import progress_bar
from bot.cli.terminal import tell
from core.documents import limits
from core.documents.model import Document
from core.errors import InputError
from core.kb import KnowledgeBase
from core.parallel import usable_cores
from core.related.arrays import Weights
from core.related.articles import Article, read_article
from core.related.feeds import is_feed, read_feed

MAX_ARTICLES = 200_000

_SAVED_PAGES = (".html", ".htm", ".xhtml", ".wiki", ".txt")

_Named = tuple[str | int, str, Document]  # with its id and title


def read_articles(
    paths: Sequence[Path], kb: KnowledgeBase | None, language: str | None
) -> list[Article]:
    """What cannot be read, has no text or repeats an id is skipped, and the user is told."""
    corpus = Corpus((), kb, language)
    articles: dict[str, Article] = {}
    with progress_bar("Reading articles") as advance:
        for key, title, document in (
            each for path in paths for each in _in(path, corpus, language)
        ):
            article = read_article(key, title, document, kb)
            if str(key) in articles:
                corpus.skip(str(key), InputError("an earlier article has this id"))
            elif not article.text.strip():
                corpus.skip(str(key), InputError("it has no text"))
            else:
                articles[str(key)] = article
            limits.check(len(articles), MAX_ARTICLES, "articles")
            advance(1)
    if not articles:
        raise InputError("there are no articles to compare")
    return list(articles.values())


def encode_articles(
    articles: Sequence[Article], model: str | None, offline: bool
) -> tuple[str, Weights] | None:
    """The model's name and its vectors. Only a model that the user named has to be there."""
    from bot.related.models import DEFAULT_MODEL, load_encoder

    try:
        if not model and 2 * sum(each.language == "en" for each in articles) < len(articles):
            raise InputError(f"{DEFAULT_MODEL} knows only English; name another with --model")
        encoder = load_encoder(model or DEFAULT_MODEL, offline)
    except InputError as error:
        if model:
            raise
        tell(f"No sentence encoder: {error}.")
        return None
    vectors = []
    with progress_bar("Encoding articles", len(articles)) as advance:
        for vector in encoder.encode((each.text for each in articles), usable_cores()):
            vectors.append(vector)
            advance(1)
    return model or DEFAULT_MODEL, np.stack(vectors)


def _in(path: Path, corpus: Corpus, language: str | None) -> Iterator[_Named]:
    if path.is_dir():
        for file in sorted(path.iterdir()):
            try:
                yield from _in_file(file, corpus) if file.suffix.lower() in _SAVED_PAGES else ()
            except InputError as error:
                corpus.skip(file.name, error)
    elif is_feed(path):
        for key, document in read_feed(path, language or "en"):
            yield key, document.page.title, document
    else:
        yield from _in_file(path, corpus)


def _in_file(file: Path, corpus: Corpus) -> Iterator[_Named]:
    for entry in corpus.entries(file):
        page = entry.document.page
        if entry.id is not None:
            yield entry.id, entry.title or "", entry.document
        else:
            # Many pages of one site may have the same title.
            name = page.title if page.site else page.url or str(file)
            yield entry.page_id or name, page.title, entry.document
