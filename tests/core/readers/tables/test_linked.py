import pytest
from msgspec.structs import replace

from core.documents.model import Document
from core.readers.tables.context import only_year
from core.readers.tables.linked import link_tables
from core.suggestions.model import Reason
from core.wikibase import value_key
from tests.support.entities import item
from tests.support.tables import document, linked, wikitable

UNSURE = Reason.UNSURE


@pytest.fixture
def kb(make_kb):
    return make_kb(
        item("Q1", "Georgia", description="country in the Caucasus"),
        item("Q2", "Georgia", description="state of the United States"),
        item("Q3", "Chile", description="country in South America", enwiki="Chile"),
        item("Q4", "Peru", description="country in South America", enwiki="Peru"),
        item("Q5", "Ann Lee", description="Chilean singer", P27="Q3"),
        item("Q6", "Ann Lee", description="Peruvian singer", P27="Q4"),
        item("Q7", "Bo Kim", description="Korean singer", enwiki="Bo Kim"),
        item("Q8", "Slate", description="online magazine", enwiki="Slate"),
        item("Q9", "Best Actress Prize", description="film award", enwiki="Best Actress Prize"),
        item("Q10", "member of the Lok Sabha"),
        *(item(f"Q2{n}", description="national rugby team", enwiki=f"T{n}") for n in range(4)),
    )


def column(table, index=0):
    return [[tuple(mention.linked) for mention in row[index].mentions] for row in table.rows]


def test_the_column_tells_namesakes_of_two_kinds_apart(kb):
    table = linked(kb, wikitable("Country | N", "Georgia | 1", "[[Chile]] | 2", "Peru (host) | 3"))
    assert column(table) == [[("Q1", None)], [("Q3", None)], [("Q4", None)]]


def test_the_row_tells_namesakes_of_one_kind_apart(kb):
    rows = ("Ann Lee | [[Peru]]", "Ann Lee | [[Chile]]", "Ann Lee | Georgia")
    assert column(linked(kb, wikitable("Singer | Country", *rows))) == [
        [("Q6", None)],
        [("Q5", None)],
        [("Q5", UNSURE)],
    ]


@pytest.mark.parametrize(("site", "problem"), [("enwiki", UNSURE), (None, None)])
def test_an_unlinked_person_on_a_wiki_may_be_someone_else(kb, site, problem):
    page = document(wikitable("Singer | N", "Bo Kim | 1"))
    (table,) = link_tables(Document(replace(page.page, site=site), page.tables), kb)
    assert column(table) == [[("Q7", problem)]]


def test_a_plain_word_is_not_the_article_of_that_name(kb):
    table = linked(kb, wikitable("Material | N", "Slate | 1", "Brick | 2", "Oak | 3"))
    assert not any(problem is None for found in column(table) for _, problem in found)


def test_a_list_of_names_is_linked_name_by_name(kb):
    table = linked(kb, wikitable("Country | N", "Chile, Peru | 1"))
    assert [(m.start, m.end, m.linked.item) for m in table.rows[0][0].mentions] == [
        (0, 5, "Q3"),
        (7, 11, "Q4"),
    ]


@pytest.mark.parametrize(
    ("link", "text", "expected"),
    [
        ("[[Bo Kim]]", "Bo Kim", ("Q7", None)),
        ("[[Best Actress Prize|Best Actress]]", "Best Actress", ("Q9", UNSURE)),
    ],
)
def test_a_name_linked_once_is_linked_further_down(kb, link, text, expected):
    assert column(linked(kb, wikitable("X | N", f"{link} | 1", f"{text} | 2")))[1] == [expected]


def test_a_country_among_national_teams_does_not_fit(kb):
    table = linked(kb, wikitable("Team | N", *(f"[[T{n}]] | 1" for n in range(4)), "[[Chile]] | 1"))
    assert column(table)[3:] == [[("Q23", None)], [("Q3", Reason.WRONG_KIND)]]
    assert table.rows[4][0].items == ()


def test_a_flag_stands_for_its_country_only_when_alone(kb):
    rows = ("{{flagicon|Chile}} [[Bo Kim]] | {{flagicon|Chile}}",)
    (row,) = linked(kb, wikitable("Name | Nat.", *rows)).rows
    assert [cell.items for cell in row] == [("Q7",), ("Q3",)]


def test_short_tables_borrow_rows_under_the_same_header(kb):
    text = wikitable("A | B", "a | 1") + wikitable("A | B", "b | 2") + wikitable("A | C", "c | 3")
    borrowed = [
        [row[0].text for row in table.borrowed] for table in link_tables(document(text), kb)
    ]
    assert borrowed == [["b"], ["a"], []]


@pytest.mark.parametrize(
    ("title", "heading", "expected"),
    [
        ("Bo Kim", "Career", [("Q7", "page")]),
        ("List of singers from Peru", "1998", [("Q4", "nearby"), ("time:(1, 1998)/9", "year")]),
        ("List of singers", "Chile", [("Q3", "nearby")]),
        ("Bidar (Lok Sabha constituency)", "Members", [("Q10", "office")]),
    ],
)
def test_context_values(kb, title, heading, expected):
    table = linked(kb, f"== {heading} ==\n" + wikitable("A | B", "a | 1"), title)
    assert [(value_key(node.value), role) for node, role in table.context] == expected


@pytest.mark.parametrize("text", ["1990–95", "1990s", "1990 and 2000", "12,1990", "Population"])
def test_only_one_plain_year_dates_a_table(text):
    assert only_year(text) is None
