import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.markers import find_markers
from core.text.mentions import Names
from core.text.words import Words, fold


def mentioned(name, text, language="en"):
    words = Words(text, language)
    found = Names([name], language).find_short(words, find_markers(words))
    return [text[slice(*words.span(mention.start, mention.end))] for mention in found]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Émile Zola", "EMILE ZOLA wrote", ["EMILE ZOLA"]),
        ("Ada Hill", "Hill, Ada, and A. Hill", ["Hill, Ada", "A. Hill"]),
        ("James H. Hill", "James Henry Hill met James Tom Wood", ["James Henry Hill"]),
        ("Ada Hill", "Then Dr Hill met Mary Hill on a hill", ["Dr Hill"]),
        ("Bank of England", "in England", []),
        ("Reading", "reading in Reading", ["Reading"]),
        ("US", "tell us of the US", ["US"]),
        ("painter", "two painters", ["painters"]),
        ("Mercury (planet)", "to Mercury", ["Mercury"]),
        ("東京", "彼は東京で生まれた", ["東京"]),
    ],
)
def test_mentions(name, text, expected):
    assert mentioned(name, text) == expected


def test_names_are_inflected_where_the_language_does_that():
    assert mentioned("Москва", "родился в Москве", "ru") == ["Москве"]


@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)
