import pytest

from core.lexicon.kinds import kind_of, title_kind
from core.lexicon.words import in_english, key
from core.readers.tables.looks import column_look
from tests.support.entities import item
from tests.support.tables import linked, wikitable


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Director(s)", "directors"),
        ("Cities", "city"),
        ("Movies", "Movie"),
        ("Date of\nbirth", "date birth"),
        ("Population (2010)", "population"),
    ],
)
def test_spellings_of_one_header(first, second):
    assert key(first) == key(second)


@pytest.mark.parametrize(
    ("header", "language", "english"),
    [
        ("City pop.", "en", "City population."),
        ("Date de naissance", "fr", "date of birth"),
        ("Land", "en", "Land"),
        ("Land", "de", "country"),
    ],
)
def test_glossary(header, language, english):
    assert in_english(header, language) == english


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"description": "1990 film directed by Ann Lee"}, "film"),
        ({"description": "American film and television director"}, "person"),
        ({"description": "Swiss pentathlete (1941-2006)"}, "person"),
        ({"description": "city in and county seat of Kent County, Michigan"}, "settlement"),
        ({"description": "provincial electoral district in Ontario"}, "constituency"),
        ({"P31": "Q5"}, "person"),
        ({"P31": ["Q515", "Q6256"], "description": "city in Asia"}, "country"),
        ({}, ""),
    ],
)
def test_kinds_of_item(fields, kind):
    assert kind_of(item("Q1", **fields)) == kind


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Heron (film)", "film"),
        ("Live: With Teeth Tour", "tour"),
        ("1992 AFL draft", "event"),
        ("Ann Lee", "person"),
    ],
)
def test_kinds_of_page(title, kind):
    assert title_kind(title) == kind


@pytest.mark.parametrize(
    ("header", "cells", "look"),
    [
        ("X", ["1", "2", "T3"], "rank"),
        ("X", ["10.1", "11.2", "12.3"], "number"),
        ("X", ["1990", "1991 (3rd)"], "year"),
        ("X", ["1990–95", "2001–present"], "period"),
        ("X", ["(1990-08-13) 13 August 1990"], "date"),
        ("Date", ["March 28th"], "date"),
        ("X", ["2–1", "0–0"], "score"),
        ("X", ["1:48.21"], "clock"),
        ("X", ["199.4\u00a0m"], "measure"),
        ("X", ["LHR"], "code"),
    ],
)
def test_looks_of_columns(make_kb, header, cells, look):
    table = linked(make_kb(), wikitable(f"N | {header}", *(f"a | {cell}" for cell in cells)))
    assert column_look([row[1] for row in table.rows], header) == look
