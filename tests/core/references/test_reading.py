import pytest

from core.references.reading import Source, read_copy
from core.references.web import Problem
from tests.support.citing import BIOGRAPHY, SENTENCE, Pages
from tests.support.sites import html

URL = "https://news.example/people/quill"
LOCKED = '<script type="application/ld+json">{"isAccessibleForFree": false}</script>'


def read(page, url=URL):
    return read_copy(Pages({url: page}).fetch(url))


@pytest.mark.parametrize(
    ("page", "problem"),
    [
        (html("Page not found | The News", SENTENCE), Problem.SOFT_404),
        (html("The News - Error 404", SENTENCE), Problem.SOFT_404),
        (html("Sorry, this page doesn’t exist!"), Problem.SOFT_404),
        (html("Страница не найдена"), Problem.SOFT_404),
        (("https://news.example/errors/404.html", BIOGRAPHY), Problem.SOFT_404),
        (("https://news.example/", BIOGRAPHY), Problem.HOME_PAGE),
        (("https://other.example/en-gb/index.php?from=old", BIOGRAPHY), Problem.HOME_PAGE),
        (html("news.example", "This domain may be for sale.", SENTENCE), Problem.PARKED),
        (html("Ada Quill", SENTENCE, "Subscribe to continue reading"), Problem.PAYWALL),
        (html("Ada Quill", SENTENCE, head=LOCKED), Problem.PAYWALL),
        (("https://news.example/account/login?next=a", BIOGRAPHY), Problem.PAYWALL),
        (html("Just a moment..."), Problem.REFUSED),
        ("\0\0\0", Problem.UNREADABLE),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_pages_that_support_nothing(page, problem):
    assert read(page).problem is problem


@pytest.mark.parametrize(
    ("url", "page"),
    [
        (URL, html("Peugeot 404")),
        (URL, html("Wreck not found after a week")),
        (URL, html("Squatters", "Many a domain is for sale.", *[SENTENCE] * 80)),
        (URL, ("https://news.example/?p=17", BIOGRAPHY)),
        ("http://quill.example/index.html", ("https://quill.example/", BIOGRAPHY)),
        (f"https://web.archive.org/web/2020/{URL}", html("Ada Quill", SENTENCE, head=LOCKED)),
    ],
    ids=range(6),
)
def test_pages_that_only_look_so(url, page):
    assert isinstance(read(page, url), Source)


def test_an_archived_redirect_to_the_home_page():
    archive = "https://web.archive.org/web/20200101000000/"
    page = (f"{archive}https://news.example/", BIOGRAPHY)
    assert read(page, archive + URL).problem is Problem.HOME_PAGE
