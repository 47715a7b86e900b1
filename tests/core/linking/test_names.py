import pytest

from core.documents.titles import wikipedia_page
from core.linking.names import find_names
from tests.support.entities import item


@pytest.fixture
def kb(make_kb):
    return make_kb(
        item("Q1", "Paris", enwiki="Paris"),
        item("Q2", "Paris", enwiki="Paris, Texas"),
        item("Q3", "Lyon", aliases=["Lyons"]),
        item("Q4", "Help!"),
        *(item(f"Q1{n:02}", "Untitled") for n in range(30)),
    )


def found(kb, text):
    names = find_names(kb, [text], wikipedia_page("Page")).get(text, [])
    return [(text[name.start : name.end], *name.items) for name in names]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("paris", [("paris", "Q1", "Q2")]),
        ("Paris, Texas", [("Paris, Texas", "Q2")]),
        (" Lyons † ", [("Lyons", "Q3")]),
        ('"Help!"', [("Help!", "Q4")]),
        ("Lyon (twice)", [("Lyon", "Q3")]),
        ("Lyon\nNowhere & Help!", [("Lyon", "Q3"), ("Help!", "Q4")]),
        ("near Lyon", []),
        ("Untitled", []),
        ("", []),
    ],
)
def test_names_in_a_text(kb, text, expected):
    assert found(kb, text) == expected


def test_a_live_wiki_is_asked_for_titles_and_not_searched(kb):
    kb.is_live = True
    assert [found(kb, "Paris"), found(kb, "Lyons")] == [[("Paris", "Q1")], []]
