import pytest

from core.documents.web import read_web_page
from core.linking.profile import read_profile
from core.linking.subjects import resolve_subject
from core.wikibase import Snak, Statement, String, Time
from tests.support.biographies import ADA, URL, biography
from tests.support.entities import item, prop

IDENTIFIER = Snak("P9", String("ada-brook"), "external-id")
DAY = Time.of(1850, 5, 4)
OTHERS = (item("Q50", "Leeds"), item("Q51", "painter"), prop("P19", "place of birth"))


def ada(item_id="Q1", **fields):
    return item(item_id, "Ada Brook", P31="Q5", **fields)


@pytest.fixture
def whose(make_kb):
    def resolve(html, *items, identifier=None):
        page = read_web_page(html, URL)
        return resolve_subject(make_kb(*OTHERS, *items), page, read_profile(page), identifier)

    return resolve


@pytest.mark.parametrize(
    "heading",
    [
        "Ada Brook (1850–1920)",
        "Brook, Dame Ada Mary (Addie) (1850-1920)",
        "BROOK, ADA (1850–1920), painter",
        "Ada “Addie” Brook (1850–1920)",
    ],
)
def test_a_name_and_two_years_pick_one_of_the_namesakes(whose, heading):
    namesakes = ada("Q2", P569=Time.of(1702)), ada("Q3"), item("Q4", "Ada Brook", P31="Q4022")
    assert whose(biography(heading), ADA, *namesakes) == (
        "Q1",
        "the name and P569, P570 agree",
        False,
    )


@pytest.mark.parametrize(
    ("box", "items", "expected"),
    [
        ({"Born": "4 May 1850"}, [ada(P569=DAY)], "Q1"),
        ({"Born": "1850", "Birthplace": "Leeds"}, [ada(P569=DAY, P19="Q50")], "Q1"),
        ({"Born": "4 May 1850"}, [ada()], "too few facts"),
        ({"Born": "1850", "Occupation": "painter"}, [ada(P569=DAY, P106="Q51")], "too few facts"),
        (
            {"Born": "4 May 1850", "Died": "1931"},
            [ada(P569=DAY, P570=Time.of(1920))],
            "P570 differs",
        ),
        ({"Born": "4 May 1850"}, [ada(P570=Time.of(1790))], "another time"),
        ({"Born": "4 May 1850"}, [ada(P569=DAY), ada("Q2", P569=Time.of(1850))], "both Q1 and Q2"),
        ({"Born": "4 May 1850"}, [item("Q1", "Ada Brook", P31="Q11446", P571=DAY)], "another kind"),
        ({"Medium": "Oil", "Born": "4 May 1850"}, [ada(P569=DAY)], "another kind"),
        ({"Born": "4 May 1850"}, [], "no item has this name"),
    ],
)
def test_a_name_needs_facts_that_agree_and_none_that_clash(whose, box, items, expected):
    subject = whose(biography("Ada Brook", box), *items)
    assert subject.item == ("Q1" if expected == "Q1" else None)
    assert expected in (subject.item or subject.basis)


def test_an_identifier_settles_it_whatever_the_name(whose):
    distinct = prop("P9", datatype="external-id", P2302="Q21502410")
    holder = item("Q2", "Lady Marsh", P9="ada-brook")
    subject = whose(biography(), ADA, distinct, holder, identifier=IDENTIFIER)
    assert (subject.item, subject.is_certain) == ("Q2", True)


def test_a_known_url_settles_it(whose):
    described = ada("Q2", P973="http://www.lives.example.org/people/ada-brook/")
    assert whose(biography(), ADA, described).item == "Q2"


def test_a_formatter_url_settles_it(whose):
    formatter = prop("P9", datatype="external-id", P1630="https://lives.example.org/people/$1")
    holder = ada("Q2", P9=Statement("P9", String("ada-brook"), "external-id"))
    assert whose(biography(), ADA, formatter, holder).item == "Q2"


def test_an_identifier_on_two_items_settles_nothing(whose):
    twins = ada(P9="ada-brook"), ada("Q2", P9="ada-brook")
    assert whose(biography(), *twins, identifier=IDENTIFIER).item is None


def test_an_item_with_another_entry_on_the_site_is_a_namesake(whose):
    subject = whose(
        biography(box={"Born": "4 May 1850"}), ada(P569=DAY, P9="x"), identifier=IDENTIFIER
    )
    assert subject == (None, "Q1 has the name, but has another P9", False)


def test_the_artist_of_a_work_is_not_its_subject(whose):
    html = biography(box={"Artist": "Ada Brook 1850–1920"}, title="The Mill")
    assert whose(html, ADA).item is None


def test_the_publisher_is_not_the_subject(whose):
    data = {"@type": "Organization", "name": "Made-up Lives", "foundingDate": "1994-03-02"}
    publisher = item("Q7", "Made-up Lives", P571=Time.of(1994, 3, 2))
    assert whose(biography("Made-up Lives", data=data, title="Mill Bridge"), publisher).item is None
