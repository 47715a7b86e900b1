from datetime import date

import pytest

from bot.sites.description import Description
from bot.sites.opening import open_page, wikisource_page
from bot.sites.web_pages import site_page
from core.documents.model import Page, RawPage
from core.references.tiers import load_tiers
from core.references.web import Copy
from core.wikibase import EntityId
from tests.support.biographies import ADA, URL
from tests.support.entities import item

DAY = date(2020, 1, 2)
ARTICLE = item("Q200", "Brook, Ada (Lives)", P921="Q1")


@pytest.mark.parametrize(
    ("title", "own_item", "work", "subject", "stated_in"),
    [
        ("Lives/Brook, Ada", "Q200", "Q9", "Q1", ["Q200"]),
        ("Lives/Brook, Ada", None, "Q9", None, ["Q9"]),
        ("Author:Ada Brook", "Q1", None, "Q1", []),
        ("Ode to Ada Brook", "Q200", None, None, []),
    ],
)
def test_a_wikisource_page(make_kb, title, own_item, work, subject, stated_in):
    page = Page(title, "en", "enwikisource", "https://en.wikisource.org/wiki/A", 7)
    raw = wikisource_page(RawPage(page, "html", "<p>Text"), DAY, Description(work=work), own_item)
    document = open_page(raw, make_kb(ADA, ARTICLE), load_tiers())
    assert (document.page.item, document.page.site) == (subject, None)
    assert document.reference.values("P248") == list(map(EntityId, stated_in))
    assert document.reference.values("P854") == []


def test_plain_text_has_a_subject_and_paragraphs(make_kb):
    text = b"Ada Brook (1850-1920)\n\nShe painted mills."
    raw = site_page(Copy(URL, URL, URL, text, "text/plain", DAY), Description())
    document = open_page(raw, make_kb(ADA), load_tiers())
    assert document.page.item == "Q1"
    assert document.paragraphs[-1].content.text == "She painted mills."
