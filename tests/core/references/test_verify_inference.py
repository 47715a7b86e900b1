"""Support that follows from a page without a cue word, and the lookalikes that do not."""

import pytest

from core.documents.web import read_web_page
from core.references.verify import verify
from core.wikibase import Monolingual, Quantity, Time
from tests.support.entities import item, statement

ADA = item("Q1", "Ada Hill")
ENTITIES = [
    item("Q2", "York", P131="Q20"),
    item("Q3", "Leeds"),
    item("Q4", "Borderton", P131=["Q20", "Q21"]),
    item("Q20", "Yorkshire", P17="Q145"),
    item("Q21", "Durham"),
    item("Q145", "United Kingdom"),
    item("Q142", "France"),
    item("Q224", "Croatia", P1549=Monolingual("Croatian", "en")),
    item("Q6", "painter"),
    item("Q7", "writer"),
    item("Q8", "novelist", P279="Q7"),
    item("Q9", "actor", P2521=Monolingual("actress", "en")),
    item("Q10", "viola"),
    item("Q11", "physics"),
    item("Q12", "Buddhism"),
    item("Q13", "Islam"),
    item("Q14", "rowing"),
    item("Q15", "Labour Party"),
    item("Q16", "John Wood"),
    item("Q17", "Hill"),
    item("Q18", "Ada"),
]
BORN, DIED = statement("P569", Time.of(1902)), statement("P570", Time.of(1971))
BORN_IN_YORK, DIED_IN_YORK = statement("P19", "Q2"), statement("P20", "Q2")
PAINTER, CREATOR = statement("P106", "Q6"), statement("P170", "Q16")
HEIGHT = statement("P2048", Quantity.of(76, "Q174728"))
WIDTH = statement("P2049", Quantity.of(63, "Q174728"))


@pytest.fixture
def supports(make_kb):
    kb = make_kb(*ENTITIES)

    def run(body, claim, title="Ada Hill", subject=ADA):
        page = read_web_page(f"<html lang=en><title>{title}</title><h1>{title}</h1>{body}")
        return verify(page, subject, claim, kb).verdict == "supported"

    return run


@pytest.mark.parametrize(
    ("body", "claim", "expected"),
    [
        # Places beside the years of a life.
        ("<p>York 1902 – 1971 Leeds", BORN_IN_YORK, True),
        ("<p>York 1902 – 1971 Leeds", DIED, True),
        ("<p>York 1902 – 1971 Leeds", DIED_IN_YORK, False),
        ("<p>1902, Leeds – 1971, York", DIED_IN_YORK, True),
        ("<p>Ada Hill (York, 4 May 1902 – Leeds, 2 June 1971) painted.", BORN_IN_YORK, True),
        ("<p>Ada Hill (4 May 1902, Leeds – 2 June 1971, York) painted.", BORN_IN_YORK, False),
        ("<p>Ada Hill (1902, near York – 1971, Leeds) painted.", BORN_IN_YORK, False),
        ("<p>Ada Hill (4 May 1902 – 2 June 1971), York painter.", DIED_IN_YORK, False),
        ("<p>Ada Hill met John Wood (York 1902 – 1971 Leeds).", BORN_IN_YORK, False),
        ("<p>York, 1902–1971", BORN_IN_YORK, False),
        ("<p>York, 1902 – c. 1971", BORN_IN_YORK, False),
        ("<p>York 1902 – 1906 Leeds", BORN_IN_YORK, False),
        # The word for one who has the value.
        ("<p>Ada Hill is a violist.", statement("P1303", "Q10"), True),
        ("<p>Ada Hill married a violist.", statement("P1303", "Q10"), False),
        ("<p>Ada Hill was a physicist.", statement("P101", "Q11"), True),
        ("<p>Ada Hill was a physician.", statement("P101", "Q11"), False),
        ("<p>Ada Hill was a Buddhist.", statement("P140", "Q12"), True),
        ("<p>Ada Hill was an Islamist.", statement("P140", "Q13"), False),
        ("<p>Ada Hill was a British rower.", statement("P641", "Q14"), True),
        ("<p>Ada Hill is an actress.", statement("P106", "Q9"), True),
        ("<p>Nationality: Croatian", statement("P27", "Q224"), True),
        # An entry that starts with a description.
        ("<p>English painter and poet who was best known for her views of the sea.", PAINTER, True),
        ("<p>Wife of a painter who was best known for his views of the sea.", PAINTER, False),
        ("<p>Fellow painter John Wood was best known for his views of the sea.", PAINTER, False),
        ("<p>Every painter who saw her work was struck by it.", PAINTER, False),
        # A name beside a work's title.
        ("<p>John Wood 1850–1920", CREATOR, True),
        ("<p>John Wood Gallery", CREATOR, False),
        ("<p>After John Wood", CREATOR, False),
        ("<p>John Wood (sitter)", CREATOR, False),
        ("<p>John Wood, follower of", CREATOR, False),
        ("<p>Sitter: John Wood", CREATOR, False),
        ("<p>Oil on canvas<p>John Wood", CREATOR, False),
        # A trail of links to the page.
        ("<p>Home > France > Alsace > Ada Hill", statement("P17", "Q142"), True),
        ("<p>Home > France > Alsace > Mill House", statement("P17", "Q142"), False),
        ("<p>Home > United Kingdom Army > Ada Hill", statement("P17", "Q145"), False),
        ("<p>Home > United Kingdom Statutes > Ada Hill", statement("P1001", "Q145"), True),
        # Labels.
        ("<ul><li><b>Birthdate:</b> 4 May 1902<li><b>Deathdate:</b> 1971</ul>", BORN, True),
        ("<ul><li><b>Birthdate:</b> 4 May 1902<li><b>Deathdate:</b> 1971</ul>", DIED, True),
        ("<p>Life dates: 1902–1971", DIED, True),
        ("<p>Life dates: 1971", DIED, False),
        ("<p>Date: 1902", statement("P571", Time.of(1902)), True),
        ("<p>Date: acquired 1902", statement("P571", Time.of(1902)), False),
        ("<p>She was at her son's side when he died in York.", DIED_IN_YORK, False),
        ("<p>She learned of her father's death in York.", DIED_IN_YORK, False),
        ("<p>Party: Labour", statement("P102", "Q15"), True),
        ("<p>Size: H 76 × W 63 cm", WIDTH, True),
        ("<p>Size: L 76 × W 63 cm", HEIGHT, False),
        ("<p>She died at her home in York.", DIED_IN_YORK, True),
    ],
)
def test_what_a_page_implies(supports, body, claim, expected):
    assert supports(body, claim) == expected


@pytest.mark.parametrize(
    ("own", "body", "claim", "expected"),
    [
        ({"P106": "Q8"}, "<p>Ada Hill was a novelist.", statement("P106", "Q7"), True),
        ({"P106": "Q7"}, "<p>Ada Hill was a writer.", statement("P106", "Q8"), False),
        ({"P106": "Q6"}, "<p>Ada Hill was a painter.", statement("P106", "Q7"), False),
        ({"P131": "Q2"}, "<p>Location: York", statement("P131", "Q20"), True),
        ({"P131": "Q2"}, "<p>Location: York", statement("P17", "Q145"), True),
        ({"P131": "Q2"}, "<p>Location: York", statement("P17", "Q145", P585=Time.of(900)), False),
        ({"P131": "Q2"}, "<p>Location: York", statement("P17", "Q142"), False),
        ({"P131": "Q4"}, "<p>Location: Borderton", statement("P131", "Q20"), False),
        ({}, "<p>Location: York", statement("P17", "Q145"), False),
    ],
)
def test_a_narrower_value_of_the_item(supports, own, body, claim, expected):
    assert supports(body, claim, subject=item("Q1", "Ada Hill", **own)) == expected


@pytest.mark.parametrize(
    ("title", "body", "expected"),
    [
        ("Summary Bibliography: Ada Hill", "", True),
        ("Biography of Ada Hill", "", True),
        ("Dame Ada Hill OBE", "", True),
        ("HILL, Ada (1902–1971), of Mill House, Kent", "", True),
        ("Full record", "<p>Hill, Ada (English painter)</p>", True),
        ("Painters", "<h2>Ada Hill</h2><h3>Personal details</h3>", True),
        ("Painters", "<h2>Ada Hill</h2><h3>Her son</h3>", False),
        ("Painters", "<h2>Ada Hill</h2><h2>Details</h2>", False),
        ("Ada Hill", "<h2>More people like this</h2>", False),
        ("John Wood", "<p>Ada Hill</p>", False),
        ("Biography of Ada Hill's father", "", False),
        ("Hill, Ada, Jr.", "", False),
        ("Hill, Mary, wife of Ada Hill", "", False),
    ],
)
def test_whose_entry_it_is(supports, title, body, expected):
    assert supports(f"{body}<p>Birthdate: 4 May 1902", BORN, title) == expected


@pytest.mark.parametrize(
    ("text", "claim", "expected"),
    [
        ("Works by Ada Hill are shown.", statement("P734", "Q17"), True),
        ("Works by Ada Hill are shown.", statement("P735", "Q18"), True),
        ("Works by Ada Hill are shown.", statement("P735", "Q17"), False),
        ("Works by Mary Hill are shown.", statement("P734", "Q17"), False),
    ],
)
def test_a_whole_name_shows_its_parts(supports, text, claim, expected):
    assert supports(f"<p>{text}", claim, "Exhibitions") == expected


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("Sita Rao", "Sitha Rao", True),
        ("Sita Rao", "Rita Rao", False),
        ("Fees Order 2016", "Fees Order 2016 No. 184", True),
        ("Piano Sonata", "Piano Sonata No. 2", False),
    ],
)
def test_another_form_of_the_name(supports, name, title, expected):
    claim = statement("P571", Time.of(1902))
    assert supports("<p>Created: 1902", claim, title, item("Q1", name)) == expected
