"""Tables that are described rightly, and whose rows an editor would still revert."""

import tomllib
from importlib.resources import files

import pytest

from core.suggestions.conventions.rules import RULES
from core.wikibase import Time
from tests.support.entities import item, prop
from tests.support.rows import pattern, table, vet_rows

ITEM_PROPERTIES = "P19 P27 P54 P102 P115 P161 P166 P276 P453 P530 P725 P931 P1411 P1532 P1686"


@pytest.fixture
def kb(make_kb):
    def page(item_id, title, **fields):
        return item(item_id, title, enwiki=title, dewiki=title, **fields)

    return make_kb(
        page("Q1", "Runner", description="middle-distance runner", P31="Q5"),
        page("Q2", "Writer", description="novelist", P31="Q5", P570=Time.of(1950)),
        page("Q3", "Film", description="2010 film"),
        page("Q4", "Cartoon", description="1998 animated film"),
        page("Q6", "Town", description="town in Ohio"),
        page("Q7", "Free agent", description="team"),
        page("Q8", "Club", description="football club"),
        page("Q9", "Party", description="political party"),
        page("Q21", "England", description="country"),
        page("Q142", "France", description="country"),
        page("Q216923", "Chinese Taipei", description="country"),
        page("Q10", "Ground", description="stadium"),
        page("Q11", "Airport", description="airport"),
        *map(prop, ITEM_PROPERTIES.split()),
        *(prop(key, datatype="time") for key in ("P577", "P580", "P582", "P585")),
        prop("P1082", datatype="quantity"),
    )


def case(name, header, row, described, expected, heading=None, **page):
    return pytest.param(table(header, row, heading=heading), described, page, expected, id=name)


COUNTRY, CAST, SERVES = pattern(0, "P27", 1), pattern(0, "P161", 1), pattern(0, "P931", 1)
CASES = [
    case("sport", "Name !! Nationality", "[[Runner]] || [[France]]", COUNTRY, "Q1 P1532 Q142"),
    case("Taipei", "Name !! Nat", "[[Runner]] || [[Chinese Taipei]]", COUNTRY, "Q1 P1532 Q216923"),
    case(
        "sport by the page",
        "Name !! Country",
        "[[Writer]] || [[England]]",
        COUNTRY,
        "Q2 P1532 Q21",
        title="1908 Summer Olympics",
    ),
    case("citizen", "Name !! Nationality", "[[Writer]] || [[France]]", COUNTRY, "Q2 P27 Q142"),
    case("England", "Name !! Nationality", "[[Writer]] || [[England]]", COUNTRY, "convention"),
    case("just a country", "Name !! Country", "[[Writer]] || [[France]]", COUNTRY, "convention"),
    case("coach", "Manager !! Nationality", "[[Runner]] || [[France]]", COUNTRY, "convention"),
    case("hometown", "A !! Hometown", "[[Writer]] || [[Town]]", pattern(0, "P19", 1), "convention"),
    case("born", "A !! Birthplace", "[[Writer]] || [[Town]]", pattern(0, "P19", 1), "Q2 P19 Q6"),
    case(
        "free agent",
        "Player !! To !! Date",
        "[[Runner]] || [[Free agent]] || 2018",
        pattern(0, "P54", 1, P580=2),
        "convention",
    ),
    case("cast", "Film !! Actor !! Notes", "[[Film]] || [[Writer]] || Lead", CAST, "Q3 P161 Q2"),
    case("voice", "Film !! Actor !! Notes", "[[Film]] || [[Writer]] || Voice", CAST, "Q3 P725 Q2"),
    case("voice aside", "Film !! Actor", "[[Film]] || [[Writer]] (voice)", CAST, "Q3 P725 Q2"),
    case("cartoon", "Film !! Actor", "[[Cartoon]] || [[Writer]]", CAST, "Q4 P725 Q2"),
    case("release", "Film !! Year", "[[Film]] || 2010", pattern(0, "P577", 1), "Q3 P577 2010"),
    case(
        "first showing",
        "Debut !! Date !! Channel",
        "[[Film]] || 2010 || BBC Two",
        pattern(0, "P577", 1),
        "convention",
    ),
    case("population", "A !! Population", "[[Town]] || 500", pattern(0, "P1082", 1), "undated"),
    case(
        "census",
        "Town !! 2010 Census",
        "[[Town]] || 1,500",
        pattern(0, "P1082", 1),
        "Q6 P1082 +1500U1 P585 2010",
    ),
    case(
        "a page's year is not a count's",
        "Town !! Population",
        "[[Town]] || 500",
        pattern(0, "P1082", 1),
        "undated",
        title="1946 in Michigan",
    ),
    case("venue", "Club !! Ground", "[[Club]] || [[Ground]]", pattern(0, "P115", 1), "undated"),
    case(
        "venue in a year",
        "Club !! Ground",
        "[[Club]] || [[Ground]]",
        pattern(0, "P115", 1),
        "Q8 P115 Q10 P585 2014",
        title="2014 Korea National League",
    ),
    case("party", "Member !! Party", "[[Writer]] || [[Party]]", pattern(0, "P102", 1), "undated"),
    case("cancelled", "A !! B", "[[Airport]] || [[Town]]", SERVES, "not-a-fact", "Cancelled shows"),
    case("former", "A !! B", "[[Airport]] || [[Town]]", SERVES, "not-a-fact", "Former members"),
    case("planned", "A !! B", "[[Airport]] || [[Town]]", SERVES, "not-a-fact", "Planned routes"),
    case(
        "geplant",
        "A !! B",
        "[[Airport]] || [[Town]]",
        SERVES,
        "not-a-fact",
        "Geplant",
        language="de",
    ),
    case(
        "former, with its end",
        "A !! B !! Years",
        "[[Club]] || [[Ground]] || 1990–1995",
        pattern(0, "P115", 1, P585=2),
        "Q8 P115 Q10 P580 1990 P582 1995",
        "Former grounds",
    ),
    case("veto", "A !! B !! Notes", "[[Airport]] || [[Town]] || Terminated", SERVES, "not-a-fact"),
    case(
        "harmless note", "A !! B !! Notes", "[[Airport]] || [[Town]] || Hub", SERVES, "Q11 P931 Q6"
    ),
    case("guest", "Film !! Actor !! Notes", "[[Film]] || [[Writer]] || Host", CAST, "convention"),
    case("crew", "Film !! Actor !! Role", "[[Film]] || [[Writer]] || Producer", CAST, "convention"),
    case(
        "away", "Opponent !! Venue", "[[Club]] || [[Ground]]", pattern(0, "P115", 1), "convention"
    ),
    case(
        "capital", "Capital !! Pop. 2010", "[[Town]] || 500", pattern(0, "P1082", 1), "convention"
    ),
    case("one row", "A !! B", "[[France]] || [[England]]", pattern(0, "P530", 1), "convention"),
]


@pytest.mark.parametrize(("wikitext", "described", "page", "expected"), CASES)
def test_convention(kb, wikitext, described, page, expected):
    kept, dropped = vet_rows(kb, wikitext, described, **page)
    assert kept + dropped == [expected]


def test_rules_and_languages_name_only_word_lists_that_exist():
    folder = files("core.suggestions.conventions").joinpath("words")
    lists = {path.name: tomllib.loads(path.read_text("utf-8")) for path in folder.iterdir()}
    used = [name for rule in RULES for name in (rule.when | rule.unless).values()]
    named = {name for name in used if isinstance(name, str)}.union(*lists.values())
    assert named == set(lists["en.toml"])
