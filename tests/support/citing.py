"""A few people, and web pages about them."""

from datetime import date

from core.references.web import Copy, Miss, Problem
from core.wikibase import Statement, String, Time
from tests.support.entities import item, prop
from tests.support.sites import html

DAY = date(2024, 5, 4)
BORN = Time.of(1815, 12, 10)
SENTENCE = "Ada Quill was born on 10 December 1815."
BIOGRAPHY = html("Ada Quill", SENTENCE, "She wrote on engines.")
ANOTHER_DAY = html("Ada Quill", "Ada Quill was born on 3 March 1817.")
SILENT = html("Ada Quill", "Ada Quill wrote on engines.")
PROPERTIES = [
    prop("P569", "date of birth", "time"),
    prop("P570", "date of death", "time"),
    prop("P19", "place of birth"),
]


def ada(**fields):
    usual = {"enwiki": "Ada Quill", "P31": "Q5", "P570": Time.of(1852)}
    return item("Q1", "Ada Quill", **usual | fields)


def identifier(property_id, text):
    return Statement(property_id, String(text), "external-id")


def parts(reference):
    """A reference as short text, by property."""
    texts = (
        getattr(s.value, "text", None) or getattr(s.value, "id", None) or s.value.time[1:11]
        for s in reference.snaks
    )
    return dict(zip((snak.property for snak in reference.snaks), texts, strict=True))


class Pages:
    """A `Web` of pages by URL; a pair is the URL that it has moved to, and its text."""

    def __init__(self, pages):
        self.pages, self.asked = pages, []

    def can_try(self, url):
        return True

    def prefetch(self, urls):
        self.asked += urls

    def fetch_all(self, urls):
        self.asked += urls
        return map(self.fetch, urls)

    def fetch(self, url):
        if url not in self.pages:
            return Miss(url, Problem.DEAD, "the site answers 404")
        page = self.pages[url]
        final, text = page if isinstance(page, tuple) else (url, page)
        return Copy(url, final, final, text.encode(), "text/html", DAY)
