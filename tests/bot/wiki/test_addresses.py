from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.wiki.addresses import (
    Address,
    as_url,
    title_address,
    url_address,
    wikipedia_api,
    wikipedia_api_of_url,
)
from bot.wiki.settings import Settings
from core.errors import InputError, WikigleanError


@pytest.mark.parametrize(
    ("source", "language", "address"),
    [
        ("https://en.wikipedia.org/wiki/Tower_Bridge#History", "en", Address("Tower Bridge")),
        ("http://de.m.wikipedia.org/wiki/K%C3%B6ln?wprov=sfla1", "de", Address("Köln")),
        (" ja.wikipedia.org/wiki/東京都\n", "ja", Address("東京都")),
        ("HTTPS://EN.WIKIPEDIA.ORG/wiki/AC/DC", "en", Address("AC/DC")),
        ("https://en.wikipedia.org/wiki/C++", "en", Address("C++")),
        ("https://en.wikipedia.org/wiki/Who%3F", "en", Address("Who?")),
        ("https://en.wikipedia.org/w/index.php?title=A+%26+B", "en", Address("A & B")),
        ("https://en.wikipedia.org/w/index.php?title=A&oldid=12", "en", Address(revision=12)),
        ("https://en.wikipedia.org/wiki/A?diff=prev&oldid=12", "en", Address(revision=12)),
        ("https://en.wikipedia.org/w/index.php?diff=13&oldid=12", "en", Address(revision=13)),
        ("https://en.wikipedia.org/wiki/Special:PermanentLink/7", "en", Address(revision=7)),
        ("https://en.wikipedia.org/?curid=5", "en", Address(page_id=5)),
        ("https://zh.wikipedia.org/zh-tw/香港", "zh", Address("香港")),
        ("https://zh-min-nan.wikipedia.org/wiki/A", "zh-min-nan", Address("A")),
    ],
)
def test_urls_as_people_paste_them(source, language, address):
    url = as_url(source)
    assert wikipedia_api_of_url(url) == f"https://{language}.wikipedia.org/w/api.php"
    assert url_address(url, "/wiki/$1") == address


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Amazon.com", "Amazon.com"),
        (" A__b#c", "A b"),
        ("100% Love", "100% Love"),
        ("e\u0301", "é"),
    ],
)
def test_titles(typed, title):
    assert (as_url(typed), title_address(typed)) == (None, Address(title))


@given(
    st.text(st.characters(categories=["Lo", "Nd"], max_codepoint=0x8FF), min_size=1, max_size=40)
)
def test_a_title_survives_its_url(title):
    assert url_address(f"https://x/wiki/{quote(title)}", "/wiki/$1") == title_address(title)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((title_address, text) for text in ("", "#top", "A|B", "../x", "x" * 256, "\udcff")),
        (wikipedia_api, "example.org/"),
        (wikipedia_api_of_url, "https://en.wikipedia.org.example.org/wiki/A"),
        (wikipedia_api_of_url, "https://en.wikipedia.org@example.org/wiki/A"),
        (wikipedia_api_of_url, "https://[/"),
        (lambda url: url_address(url, "/wiki/$1"), "https://en.wikipedia.org/"),
        (lambda api: Settings(wiki_api=api), "localhost/w/api.php"),
        (lambda api: Settings(wikibase_api=api), "http://localhost/wiki/Main_Page"),
    ],
)
def test_what_names_no_page_is_refused(read, text):
    with pytest.raises(InputError):
        read(text)


@pytest.mark.parametrize("contact", [None, "", " ", "me"])
def test_a_contact_must_reach_somebody(contact):
    with pytest.raises(WikigleanError, match="--contact"):
        Settings(contact).header_contact()


@given(st.text())
def test_any_contact_is_safe_in_a_header(text):
    header = Settings(f"User:A{text}").header_contact()
    assert header.isascii() and header.isprintable() and not set(header) & set("(){}\\")
