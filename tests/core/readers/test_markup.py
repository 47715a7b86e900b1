import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.sites.opening import open_page
from core.documents.model import Page, RawPage
from core.readers import Guidance, markup
from core.references.tiers import load_tiers
from core.suggestions.model import Candidate, Drop, Reason
from core.wikibase import EntityId, Monolingual, Quantity, String, Time
from tests.support.biographies import ADA, URL, biography
from tests.support.entities import item

CITY, REGION = "Q515", "Q56061"
WORLD = (
    ADA,
    item("Q2", "Mill Bridge", P31="Q12280"),
    item("Q3", "The Mill", P31="Q11424", P57="Q1"),
    item("Q10", "Perth", enwiki="Perth", P31=CITY, P131="Q12"),
    item("Q11", "Perth", P31=CITY, P131="Q13"),
    item("Q12", "Western Australia", P31=REGION, P17="Q14"),
    item("Q13", "Scotland", P31=REGION),
    item("Q14", "Australia", enwiki="Australia", P31=["Q6256", REGION]),
    item("Q15", "Leeds", enwiki="Leeds", P31=CITY),
    item("Q20", "Ada", P31="Q11879590"),
    item("Q21", "Ada", P31="Q9143"),
    item("Q22", "Brook", P31="Q101352"),
    item("Q23", "Brook", P31="Q202444"),
    item("Q24", "Brooke", aliases=["Brook"], P31="Q101352"),
    item("Q30", "painter", aliases=["artist"], P31="Q28640"),
    item("Q31", "Doctor of Philosophy", aliases=["PhD"], P31="Q189533"),
    item("Q32", "Tom Marsh", P31="Q5"),
    item("Q6581072", "female"),
)


@pytest.fixture
def read(make_kb):
    kb = make_kb(*WORLD)

    def found(html, subject="Q1"):
        raw = RawPage(Page("A page", url=URL, item=subject), "html", html)
        return list(markup.read(open_page(raw, kb, load_tiers()), kb, Guidance()))

    return found


def values(found):
    statements = (each.statement for each in found if isinstance(each, Candidate))
    return {
        s.property: s.value.id if isinstance(s.value, EntityId) else s.value for s in statements
    }


def person(**fields):
    return biography("Ada Brook", data={"@type": "Person", "name": "Ada Brook", **fields})


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("Born", "4 May 1850 in Perth, Scotland", {"P569": Time.of(1850, 5, 4), "P19": "Q11"}),
        (
            "Died",
            "May 4, 1920 (aged 70) Perth, Australia",
            {"P570": Time.of(1920, 5, 4), "P20": "Q10"},
        ),
        ("Birthplace", "Leeds", {"P19": "Q15"}),
        ("Birthplace", "Perth", {}),
        ("Birthplace", "Perth, Tasmania, Australia", {}),
        ("Birthplace", "Australia", {}),
        ("Birthplace", "near Leeds", {}),
        ("Born", "before 1850", {}),
        ("Born", "1850 or 1851", {}),
        ("Born", "1850?", {}),
        ("Born", "1850/51", {}),
        ("Birth name", "Ada Mary Hill", {"P1477": Monolingual("Ada Mary Hill", "en")}),
        ("Pen name", "Tom Rivers", {"P742": String("Tom Rivers")}),
        ("Pseudonym", "None", {}),
        ("Surname", "Brook", {"P734": "Q22"}),
        ("Sex", "Female", {"P21": "Q6581072"}),
        ("Occupation", "Painter", {"P106": "Q30"}),
        ("Occupation", "artist", {}),
        ("Spouse", "Tom Marsh", {}),
        ("Founded", "1850", {}),
    ],
)
def test_a_fact_box(read, label, text, expected):
    assert values(read(biography("Ada Brook", {label: text}))) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"givenName": "Ada M.", "familyName": "Brook"}, {"P735": "Q20", "P734": "Q22"}),
        ({"deathPlace": "Perth Western Australia"}, {"P20": "Q10"}),
        ({"honorificSuffix": "PhD"}, {"P1035": "Q31"}),
        ({"gender": "https://schema.org/Female"}, {"P21": "Q6581072"}),
        ({"honorificPrefix": "Mrs", "description": "She painted."}, {}),
        ({"birthDate": "1850-01-01"}, {"P569": Time.of(1850)}),
        ({"birthPlace": {"@type": "Place", "name": "Perth, Scotland"}}, {"P19": "Q11"}),
        ({"parent": {"@type": "Person", "name": "Ada Brook", "birthDate": "1820"}}, {}),
    ],
)
def test_json_ld(read, fields, expected):
    assert values(read(person(**fields))) == expected


def test_microdata(read):
    body = """<div itemscope itemtype="https://schema.org/Person"><b itemprop="name">Ada Brook</b>
        <time itemprop="deathDate" datetime="1920-02-03">that winter</time></div>"""
    assert values(read(biography("Ada Brook", body=body))) == {"P570": Time.of(1920, 2, 3)}


def test_a_table_of_labels_and_values(read):
    body = "<table><tr><th>Length<td>120 m<tr><th>Opened<td>1901</table>"
    found = values(read(biography("Mill Bridge", body=body), "Q2"))
    assert found == {"P2043": Quantity.of(120, "Q11573"), "P1619": Time.of(1901)}


@pytest.mark.parametrize("name", ["Made-up Lives", "Town Archive", "Mill Bridge Press"])
def test_site_wide_data_gives_nothing_for_the_subject(read, name):
    data = {"@type": "Organization", "name": name, "foundingDate": "1994"}
    assert read(biography("Mill Bridge", data=data), "Q2") == []


def test_a_publisher_named_after_the_subject_gives_nothing(read):
    data = {"@type": "Organization", "name": "Mill Bridge", "foundingDate": "1994"}
    assert read(biography("Mill Bridge", data=data), "Q2") == []


def test_a_box_about_a_relative_is_left_out(read):
    body = "<h2>Family members</h2><h3>Tom Marsh</h3><dl><dt>Born<dd>3 June 1877</dl>"
    assert values(read(biography("Ada Brook", body=body))) == {}


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Ada Brook (1850–1920)", {"P569": Time.of(1850), "P570": Time.of(1920)}),
        ("Ada Brook (1850?–1920)", {"P570": Time.of(1920)}),
        ("Ada Brook (active 1870–1900)", {}),
        ("Ada Brook (1890–1894)", {}),
    ],
)
def test_years_of_life_in_the_headline(read, heading, expected):
    assert values(read(biography(heading))) == expected


def test_circa_is_kept_and_the_value_is_marked(read):
    (found,) = read(person(birthDate="c. 1850"))
    assert [snak.property for snak in found.statement.qualifiers] == ["P1480"]
    assert found.evidence.value_text == "c. 1850"


def test_a_person_is_linked_only_if_the_item_has_them(read):
    data = {"@type": "Movie", "name": "The Mill", "director": ["Ada Brook", "Tom Marsh"]}
    known, unknown = read(biography("The Mill", data=data), "Q3")
    assert known.statement.value == EntityId("Q1")
    assert (type(unknown), unknown.reason, unknown.detail) == (Drop, Reason.UNRESOLVED, "Tom Marsh")


@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(["1850", "Perth", "in", "(", ")", ",", " ", ";", "Ada", "."])))
def test_what_is_marked_is_in_the_field(read, pieces):
    text = "".join(pieces)
    keys = ("birthDate", "birthPlace", "givenName", "birthName", "jobTitle", "gender", "height")
    for found in read(person(**dict.fromkeys(keys, text))):
        assert found.evidence.value_text in " ".join(text.split())
