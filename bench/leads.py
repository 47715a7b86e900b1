"""The share of suggestions that get a page to check, step by step. Nothing is fetched.

Run: python -m bench.leads INDEX   (an index of kb/union.json.gz)
"""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import click

from bench.data import DATA
from bot.run.articles import FiledArticles
from bot.web.fetcher import Fetcher
from bot.web.settings import WebSettings
from core.documents import parse
from core.documents.files import read_pages
from core.errors import InputError
from core.kb import KnowledgeBase
from core.pipeline import draft
from core.readers import Guidance, reader_names
from core.references.citing import SourceCiter
from core.references.identifiers import identifiers
from core.references.search import Search
from core.references.shelf import Library, Shelf
from core.suggestions.model import Outcome

FILES = ("enwiki-pages.xml.bz2", "enwiki-pages-inferred-titles.xml.bz2")
OWN_ARTICLE, NOTHING = "(has an article that is not among these pages)", "(nothing)"


class Unasked(Fetcher):
    """Offline, but counts every page as one that could be tried."""

    def can_try(self, url):
        return True


def first_step(entry, fact, search, shelf):
    """The nearest place that names a page which may be cited."""
    for lead in entry.candidate.leads:
        if shelf.is_worth_trying(lead.citation):
            return f"1 {lead.place}"
    for number, step in enumerate((search.general, search.article, search.identifiers), 2):
        if search.usable(step, fact):
            return f"{number} {step.__name__}"
    return OWN_ARTICLE if "enwiki" in fact.item.sitelinks else NOTHING


def count(drafts, kb, library):
    steps = {"adds a statement or detail": Counter(), "known, without a source": Counter()}
    with_identifier = 0
    for drafted in drafts:
        facts = SourceCiter(kb, library).facts(drafted.vetted)
        search, shelf = Search((), kb, library, drafted.document), Shelf(library)
        for entry, fact in zip(drafted.vetted, facts, strict=True):
            if fact:
                kind = list(steps)[entry.outcome is Outcome.REFERENCE]
                steps[kind][first_step(entry, fact, search, shelf)] += 1
                with_identifier += bool(identifiers(fact.item))
    return steps, with_identifier


@click.command()
@click.argument("index", type=Path)
@click.option("--readers", help="Such as tables,prose.  [default: all]")
def main(index, readers):
    guidance = Guidance(reader_names(readers))
    pages = [raw for name in FILES for raw in read_pages(DATA / "wikipedia" / name)]
    with KnowledgeBase.open(index) as kb, Unasked(WebSettings(offline=True)) as web:
        targets = kb.pages("enwiki", [raw.page.title for raw in pages]).values()
        items = kb.entities(target.item for target in targets if target.item).values()
        library = Library(web, articles=FiledArticles(pages, items))

        def drafts():
            for raw in pages:
                with suppress(InputError):
                    yield draft(parse(raw), kb, guidance)

        steps, with_identifier = count(drafts(), kb, library)
    for kind, counts in steps.items():
        print(f"{kind}: {counts.total():,}")
        so_far = 0
        for step in sorted(counts, key=lambda step: (step[0] == "(", step[0], -counts[step])):
            so_far += counts[step]
            share, running = counts[step] / counts.total(), so_far / counts.total()
            print(f"  {step:50} {counts[step]:6,} {share:6.1%} {running:7.1%}")
    print(f"{len(pages):,} pages; facts whose item has any identifier: {with_identifier:,}")


if __name__ == "__main__":
    main()
