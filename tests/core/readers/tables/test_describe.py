"""The shipped model, on tables of kinds that it must get right."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.documents.model import Cell, Document, Link, Row, Table
from core.documents.titles import wikipedia_page
from core.readers.tables.describe import describe
from core.readers.tables.linked import link_tables
from core.readers.tables.plain import describe_plainly
from core.suggestions.thresholds import DEFAULT_MIN_CONFIDENCE
from core.wikibase import Quantity
from tests.support.entities import item, prop
from tests.support.tables import linked, said, wikitable

ROWS = range(10)
THINGS = {
    "Film": "1990 film",
    "Person": "American filmmaker",
    "Club": "association football club",
    "Ground": "football stadium",
    "City": "city in Spain",
    "Country": "country in Europe",
    "Land": "country in Asia",
    "Tower": "skyscraper in Chicago",
}


def id_of(thing, n):
    return f"Q{list(THINGS).index(thing) + 1}0{n}"


@pytest.fixture
def read(make_kb):
    """Describe ten rows; `{n}` is the row's number. Keywords give a thing's statements by row."""

    def read(header, row, title="Page", about=None, language="en", **known):
        site = {f"{language}wiki": title}
        kb = make_kb(
            item("Q9", description=about, **site),
            prop("P1376", P1696="P36"),
            *(
                item(
                    id_of(thing, n),
                    description=text,
                    **dict.fromkeys(site, f"{thing} {'abcdefghij'[n]}"),
                    **known.get(thing, lambda n: {})(n),
                )
                for thing, text in THINGS.items()
                for n in ROWS
            ),
        )
        rows = (row.format(n=n, x="abcdefghij"[n], m=n * 7 % 10) for n in ROWS)
        return describe(linked(kb, wikitable(header, *rows), title, language), kb)

    return read


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        (
            "Year | Title | Director",
            "199{n} | [[Film {x}]] | [[Person {x}]]",
            {"1 P577 0", "1 P57 2"},
        ),
        ("Film | Cinematographer", "[[Film {x}]] | [[Person {x}]]", {"0 P344 1"}),
        ("Building | Architect", "[[Tower {x}]] | [[Person {x}]]", {"0 P84 1"}),
        (
            "Club | Stadium | Capacity",
            "[[Club {x}]] | [[Ground {x}]] | 1{m},500",
            {"0 P115 1", "1 P1083 2"},
        ),
        ("City | Population (2010)", "[[City {x}]] | 1{m}4,500", {"0 P1082 1 P585 2010"}),
    ],
)
def test_relations_that_wikidata_does_not_have_yet(read, header, row, expected):
    assert set(said(read(header, row), 0.5)) == expected


def test_types_come_from_descriptions(read):
    types = read("Film | Director", "[[Film {x}]] | [[Person {x}]]").types
    assert types == {0: "Q11424", 1: "Q5"}


@pytest.mark.parametrize(
    ("language", "header"),
    [
        ("fr", "Titre | Réalisateur"),
        ("it", "Titolo | Regia"),
        ("ru", "Название | Режиссёр"),
        ("ja", "題名 | 監督"),
    ],
)
def test_headers_in_other_languages(read, language, header):
    assert said(read(header, "[[Film {x}]] | [[Person {x}]]", language=language), 0.5) == [
        "0 P57 1"
    ]


def test_the_page_s_subject_is_a_value(read):
    description = read(
        "Year | Title | Role", "199{n} | [[Film {x}]] | Cook {x}", "Ann Lee", "American actress"
    )
    assert "1 P161 Q9 P453 2" in said(description, 0.5)


def test_an_art_director_is_no_director(read):
    description = read(
        "Film | Art director", "[[Film {x}]] | [[Person {x}]]", Film=lambda n: {"P57": f"Q99{n}"}
    )
    assert "0 P57 1" not in said(description)


def test_two_countries_in_a_row_have_no_diplomatic_relation(read):
    partners = [id_of("Land", n) for n in ROWS]
    description = read(
        "Year | Winner | Runner-up",
        "199{n} | [[Country {x}]] | [[Land {x}]]",
        Country=lambda n: {"P530": partners},
    )
    assert said(description) == []


def test_a_city_in_a_country_is_not_its_capital(read):
    capitals = lambda n: {"P1376": id_of("Country", n)} if n < 6 else {}  # noqa: E731
    assert said(read("City | Country", "[[City {x}]] | [[Country {x}]]", City=capitals)) == [
        "0 P17 1"
    ]


def test_numbers_that_match_by_chance_are_no_relation(read):
    description = read(
        "Nation | Time",
        "[[Country {x}]] | 5{n}.2",
        Country=lambda n: {"P2250": Quantity.of(f"5{n}.9")},
    )
    assert said(description, 0.5) == []


def test_agreement_raises_confidence(read):
    table = ("Film | With", "[[Film {x}]] | [[Person {x}]]")
    assert "0 P86 1" not in said(read(*table))
    known = read(*table, Film=lambda n: {"P86": id_of("Person", n)} if n else {})
    assert said(known, 0.5) == ["0 P86 1"]
    assert known.patterns[0].agreeing == 9


def test_a_league_table_states_nothing(read):
    description = read("Pos | Team | W | D | L | Pts", "{n} | [[Club {x}]] | {m} | 2 | {n} | 3{m}")
    assert said(description, DEFAULT_MIN_CONFIDENCE) == []


texts = st.sampled_from(
    ["", " ", "1990", "1e999", "9" * 400, "0", "Name", "Date", "–", "5 m", "1990–", "A, B"]
)
cells = st.builds(Cell, texts | st.text(max_size=8), st.sampled_from([(), (Link(0, 0, "Film a"),)]))
grids = st.integers(1, 4).flatmap(
    lambda n: st.lists(st.tuples(*[cells] * n), min_size=1, max_size=5)
)


def test_any_table_has_a_description_within_its_columns(make_kb):
    kb = make_kb(item("Q1", "Name", description="1990 film", enwiki="Film a", P2047=0))

    @given(grids)
    def check(grid):
        table = Table(0, grid[0], tuple(map(Row, grid[1:])))
        (found,) = link_tables(Document(wikipedia_page("Film a"), [table]), kb)
        for description in (describe(found, kb), describe_plainly(found, kb)):
            assert set(description.types) <= set(range(len(found.table.header)))
            assert all(0 < p.confidence <= 1 and p.subject != p.value for p in description.patterns)

    check()
