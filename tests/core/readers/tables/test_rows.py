import pytest
from msgspec.structs import replace

from core.readers.tables.description import Constant
from core.wikibase import EntityId
from tests.support.entities import item, prop
from tests.support.rows import pattern, read_rows, table, vet_rows, written

TITLES = ["Film", "Other film", "Ann", "Bob", "Smith, Jones and Co", "Portland", "Oregon", "Prize"]
KINDS = {"Mill": "building", "Portland": "city", "Oregon": "state"}


@pytest.fixture
def kb(make_kb):
    titles = [*TITLES, "2004 Red Sox season", "List of films", "Mill"]
    return make_kb(
        *(
            item(f"Q{n}", title, enwiki=title, description=KINDS.get(title))
            for n, title in enumerate(titles, 1)
        ),
        *map(prop, ["P57", "P127", "P131", "P166", "P1411", "P1686"]),
        *(prop(key, datatype="time") for key in ("P571", "P585")),
        prop("P2048", datatype="quantity"),
        prop("P238", datatype="string"),
        redirects={"Ann's dog": "Ann"},
    )


def read(kb, wikitext, described):
    candidates, drops = read_rows(kb, wikitext, described)
    return [*map(written, candidates), *(drop.reason.value for drop in drops)]


@pytest.mark.parametrize(
    ("property_id", "cell", "expected"),
    [
        ("P57", "[[Ann]]", ["Q3"]),
        ("P57", "[[Ann]] †", ["Q3"]),
        ("P57", "[[Ann]] and [[Bob]]", ["Q3", "Q4"]),
        ("P57", "[[Ann]]<br>[[Smith, Jones and Co]]", ["Q3", "Q5"]),
        ("P57", "Direction: [[Ann]] (from [[Oregon]])", ["Q3"]),
        ("P57", "[[Ann]], Carol", ["Q3", "unresolved"]),
        ("P57", "[[Ann]]'s brother", ["unreadable"]),
        ("P57", "[[Ann]]?", ["unreadable"]),
        ("P57", "[[Ann]] or [[Bob]]", ["unreadable"]),
        ("P57", "[[Ann]] {{mystery}}", ["unreadable"]),
        ("P57", "<s>[[Ann]]</s>", ["not-a-fact"]),
        ("P57", "[[Ann#Family|Her son]]", ["indirect-link"]),
        ("P57", "[[Ann's dog]]", ["indirect-link"]),
        ("P57", "[[2004 Red Sox season|Red Sox]]", ["indirect-link"]),
        ("P57", "[[List of films]]", ["not-a-topic"]),
        ("P57", "[[Ann]] (until 1990)", ["unsure"]),
        ("P57", "", []),
        ("P57", "—", []),
        ("P131", "[[Portland]], [[Oregon]]", ["Q6"]),
        ("P131", "Nowhere, [[Oregon]]", ["unresolved"]),
        ("P127", "[[Portland]] (1884–1892)", ["Q6 P580 1884 P582 1892"]),
        ("P571", "c. 1902", ["1902 P1480 Q5727902"]),
        ("P571", "1902–1910", ["unreadable"]),
        ("P2048", "{{convert|40|m}}<ref>Guide, 1999</ref>", ["+40UQ11573"]),
        ("P2048", "200", ["unreadable"]),
        ("P57", "[[Portland]]", ["wrong-kind"]),
        ("P238", "PDX", ['"PDX"']),
        ("P238", "PDX / TTD", ["unreadable"]),
    ],
)
def test_a_cell(kb, property_id, cell, expected):
    subject = "[[Mill]]" if property_id == "P131" else "[[Film]]"
    found = read(kb, table("A !! B", f"{subject} || {cell}"), pattern(0, property_id, 1))
    assert [each.split(f" {property_id} ")[-1] for each in found] == expected


@pytest.mark.parametrize(
    ("header", "agreeing", "expected"),
    [
        ("Director(s)", 0, "Q1 P57 Q3"),
        ("Made by", 20, "Q1 P57 Q3"),
        ("Made by", 2, "unsure"),
        ("Art director", 20, "unsure"),
    ],
)
def test_a_column_needs_its_header_or_known_statements_to_bear_it_out(
    kb, header, agreeing, expected
):
    wikitext = table(f"Film !! {header}", "[[Film]] || [[Ann]]")
    assert read(kb, wikitext, pattern(0, "P57", 1, agreeing)) == [expected]


@pytest.mark.parametrize(("confidence", "qualifier"), [(0.9, " P585 1990"), (0.5, "")])
def test_a_doubtful_qualifier_is_left_out(kb, confidence, qualifier):
    described = replace(pattern(0, "P57", 1, P585=2), qualifier_confidences=(confidence,))
    wikitext = table("A !! B !! C", "[[Film]] || [[Ann]] || 1990")
    assert read(kb, wikitext, described) == [f"Q1 P57 Q3{qualifier}"]


@pytest.mark.parametrize(("metres", "expected"), [("40", "vaguer"), ("9", "Q1 P2048 +131UQ3710")])
def test_a_metric_figure_is_preferred_to_its_conversion(kb, metres, expected):
    wikitext = table("A !! B (ft) !! C (m)", f"[[Film]] || 131 || {metres}")
    assert read(kb, wikitext, pattern(0, "P2048", 1)) == [expected]


def test_one_entry_of_a_list_is_marked(kb):
    wikitext = table("A !! B", "[[Film]] || [[Ann]] and [[Bob]]")
    candidates, _ = read_rows(kb, wikitext, pattern(0, "P57", 1))
    assert [candidate.evidence.value_text for candidate in candidates] == ["Ann", "Bob"]


def test_a_row_with_no_subject_gives_nothing(kb):
    wikitext = table("Name !! Founded", "|| 1974", "[[Film]] || 1975")
    assert read(kb, wikitext, pattern(0, "P571", 1)) == ["Q1 P571 1975"]


def test_two_lists_in_a_row_are_not_paired(kb):
    wikitext = table("A !! B", "[[Film]], [[Other film]] || [[Ann]], [[Bob]]")
    assert read(kb, wikitext, pattern(0, "P57", 1)) == ["unsure"]


def test_a_value_that_the_page_does_not_show_is_not_suggested(kb):
    described = replace(pattern(0, "P166", "Q8"), value=Constant(EntityId("Q8"), context=False))
    assert read(kb, table("A !! B", "[[Film]] || x"), described) == ["unsure"]


@pytest.mark.parametrize(
    ("winner", "nominee", "expected"),
    [
        ("1990 || [[Ann]] || {{won}}", "1990 || [[Bob]] || {{nom}}", ["P166", "P1411"]),
        ("1990 || [[Ann]] || Nominated", "1991 || [[Bob]] || Pending", ["P1411", "unsure"]),
        ("1990 || '''[[Ann]]''' || x", "1990 || [[Bob]] || x", ["P166", "P1411"]),
        ("bgcolor=gold >> 1990 || [[Ann]] || x", "1990 || [[Bob]] || x", ["P166", "P1411"]),
        ("1990 || [[Ann]] || x", "1991 || [[Bob]] || x", ["P166", "P166"]),
        ("1990 || [[Ann]] || x", "1990 || [[Bob]] || x", ["unsure", "unsure"]),
    ],
)
def test_won_or_nominated(kb, winner, nominee, expected):
    found = read(kb, table("Year !! Name !! Result", winner, nominee), pattern(1, "P166", "Q8"))
    assert [each.split()[1] if " " in each else each for each in found] == expected


def test_a_column_of_nominees_does_not_make_the_winners_nominees(kb):
    wikitext = table(
        "Year !! Artist !! Nominees", "1990 || [[Ann]] || Bob", "1991 || [[Bob]] || Ann"
    )
    assert read(kb, wikitext, pattern(1, "P166", "Q8")) == ["Q3 P166 Q8", "Q4 P166 Q8"]


def test_a_page_that_contradicts_itself_gives_neither_value(kb):
    wikitext = table("A !! B", "[[Film]] || 1974", "[[Film]] || 1975", "[[Other film]] || 1976")
    assert vet_rows(kb, wikitext, pattern(0, "P571", 1)) == (["Q2 P571 1976"], ["unsure"] * 2)


def test_evidence_and_sources_belong_to_the_row(kb):
    def note(name):
        return f"<ref>[https://example.org/{name} {name}]</ref>"

    wikitext = table(
        f"Film !! Director{note('header')}",
        f"[[Film]]{note('row')} || [[Ann]]{note('cell')}",
        f"[[Other film]] || [[Bob]]{note('other')}",
        heading="Early work",
    )
    first = read_rows(kb, wikitext, pattern(0, "P57", 1))[0][0]
    assert (first.evidence.cells, first.evidence.value_text) == (("Film", "Ann"), "Ann")
    assert first.evidence.url == "https://en.wikipedia.org/wiki/Examples#Early_work"
    leads = [(lead.place, lead.citation.url.rpartition("/")[2]) for lead in first.leads]
    assert leads == [("cell", "cell"), ("row", "row"), ("header", "header")]
