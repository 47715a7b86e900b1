import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.documents.web import read_web_page
from core.references.verify import verify
from core.wikibase import Coordinate, Monolingual, NoValue, Quantity, Time
from tests.support.entities import item, prop, statement

ADA = item("Q1", "Ada Hill")
ENTITIES = [
    item("Q2", "York"),
    item("Q3", "Leeds"),
    item("Q4", "Turner Prize"),
    item("Q6", "painter"),
    item("Q7", "John Hill"),
    item("Q8", "Northfield United", aliases=["Northfield"]),
    item("Q9", "Southport Rovers"),
    item("Q10", "canvas"),
    item("Q11", "Harbour Museum"),
    item("Q12", "Hill"),
    item("Q30", "United States of America", aliases=["United States", "US"]),
    item("Q38", "Italy"),
    item("Q5", "human"),
    item("Q5727902", "circa"),
    prop("P57", "director"),
    prop("P9000", "patron saint"),
]
METRE, CENTIMETRE, DOLLAR = "Q11573", "Q174728", "Q4917"

BORN = statement("P569", Time.of(1902))
BIRTHDAY = statement("P569", Time.of(1902, 5, 4))
DIED = statement("P570", Time.of(1971))
BIRTHPLACE = statement("P19", "Q2")
PRIZE = statement("P166", "Q4")
HEIGHT = statement("P2048", Quantity.of("1.8", METRE))
SPELL = statement("P54", "Q8", P580=Time.of(1990), P582=Time.of(1995))


def field(label, value):
    return f"<dl><dt>{label}</dt><dd>{value}</dd></dl>"


def table(*rows):
    header, *body = (row.split("|") for row in rows)
    cells = ["<th>" + "<th>".join(header), *("<td>" + "<td>".join(row) for row in body)]
    return "<table><tr>" + "<tr>".join(cells) + "</table>"


def json_ld(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.fixture
def check(make_kb):
    kb = make_kb(*ENTITIES)

    def run(body, claim, title="Ada Hill", subject=ADA, language="en", **options):
        html = (
            f"<html lang={language}><title>{title} | Harbour Museum</title><h1>{title}</h1>{body}"
        )
        return verify(read_web_page(html), subject, claim, kb, **options)

    return run


@pytest.mark.parametrize(
    ("body", "claim", "quote"),
    [
        ("<p>It rained. Ada Hill was born in 1902. She left.", BORN, "Ada Hill was born in 1902."),
        ("<p>Hill was born on 4 May 1902.", BORN, "Hill was born on 4 May 1902."),
        (
            "<p>She was born in York on May 4, 1902.",
            BIRTHDAY,
            "She was born in York on May 4, 1902.",
        ),
        ("<p>Born in York, she moved to Leeds.", BIRTHPLACE, "Born in York, she moved to Leeds."),
        ("<p>Ada Hill (1902–1971) painted.", DIED, "Ada Hill (1902–1971) painted."),
        ("<p>(b. 4 May 1902, York)", BIRTHDAY, "(b. 4 May 1902, York)"),
        ("<p>† 7. 11. 1971, Brno", statement("P570", Time.of(1971, 11, 7)), "† 7. 11. 1971, Brno"),
        (field("Date of birth", "4 May 1902"), BIRTHDAY, "Date of birth\n4 May 1902"),
        ("<table><tr><th>Born<td>1902<tr><th>Died<td>1971</table>", DIED, "Died\n1971"),
        ("<div><div>Birthplace</div><div>York</div></div>", BIRTHPLACE, "Birthplace\nYork"),
        ("<p><b>Height:</b> 180 cm", HEIGHT, "Height: 180 cm"),
        (field("Height", "5 ft 11 in"), HEIGHT, "Height\n5 ft 11 in"),
        (field("Height (m)", "1.80"), HEIGHT, "Height (m)\n1.80"),
        (field("Patron saint", "John Hill"), statement("P9000", "Q7"), "Patron saint\nJohn Hill"),
        (field("Director", "Hill, John"), statement("P57", "Q7"), "Director\nHill, John"),
        (
            json_ld('{"@type":"Person","name":"Ada Hill","birthDate":"1902-05-04"}'),
            BIRTHDAY,
            "1902-05-04",
        ),
    ],
)
def test_support_comes_with_its_passage(check, body, claim, quote):
    verdict = check(body, claim)
    assert (verdict.verdict, verdict.quote) == ("supported", quote)


@pytest.mark.parametrize(
    ("body", "claim"),
    [
        ("<p>Ada Hill, daughter of John Hill, was born in 1902.", BORN),
        ("<p>Ada Hill was not rich, but she won the Turner Prize.", PRIZE),
        ("<p>Ada Hill was born in York and died in Leeds.", statement("P20", "Q3")),
        ("<p>Ada Hill was an English poet and painter.", statement("P106", "Q6")),
        ("<p>Ada Hill was an Italian painter.", statement("P27", "Q38")),
        ("<p>Ada Hill was the daughter of John Hill.", statement("P22", "Q7")),
        ("<p>Ada Hill was nominated for the Turner Prize.", statement("P1411", "Q4")),
        ("<p>Ada Hill played for Northfield from 1990 to 1995.", SPELL),
        (table("Years|Club", "1990–95|Northfield", "1995–99|Southport Rovers"), SPELL),
        ("<h2>Awards and nominations</h2>" + table("Award|Result", "Turner Prize|Won"), PRIZE),
        (table("Property|Value", "Width|2 m", "Height|1.8 m"), HEIGHT),
        ("<p>Died: 1971; Birthplace: York; Sex: female", BIRTHPLACE),
        ("<p>Oil on canvas", statement("P186", "Q10")),
        ("<p>76.2 × 63.5 cm", statement("P2049", Quantity.of("63.5", CENTIMETRE))),
        ("<p>From the collection", statement("P195", "Q11")),
        ("<p>12 Mill Lane<br>Salem, OR 97301", statement("P17", "Q30")),
        ("", statement("P734", "Q12")),
        ("", statement("P1476", Monolingual("Ada Hill", "en"))),
        (field("Revenue", "$3.2 million"), statement("P2139", Quantity.of(3200000, DOLLAR))),
        (field("Accession number", "1950.12"), statement("P217", "1950.12")),
        (field("Location", "53.96°N 1.08°W"), statement("P625", Coordinate(53.96, -1.08, 0.01))),
        (field("Born", "c. 1902"), statement("P569", Time.of(1902), P1480="Q5727902")),
        (field("Born", "04/05/1902") + field("Died", "23/01/1971"), BIRTHDAY),
        ("<p>Oct. 8, 2011<p>Ada Hill died on Sunday.", statement("P570", Time.of(2011, 10, 2))),
        (json_ld('{"@type":"Person","name":"Ada Hill"}'), statement("P31", "Q5")),
    ],
)
def test_supported(check, body, claim):
    assert check(body, claim).verdict == "supported"


@pytest.mark.parametrize(
    ("body", "claim"),
    [
        # Another relation.
        ("<p>Ada Hill died in 1902.", BORN),
        ("<p>Ada Hill was born in Leeds and died in York.", BIRTHPLACE),
        ("<p>Ada Hill was born near York.", BIRTHPLACE),
        ("<p>Ada Hill (reigned 1902–1971) was loved.", BORN),
        ("<p>Ada Hill (1902–1906) chaired the board.", BORN),
        ("<p>Ada Hill was the mother of John Hill.", statement("P22", "Q7")),
        ("<p>Ada Hill is the director of John Hill.", statement("P57", "Q7")),
        (field("Died", "1902"), BORN),
        (field("Width", "1.8 m"), HEIGHT),
        (field("Conservation", "1902"), statement("P571", Time.of(1902))),
        ("<p>76.2 × 63.5 cm", statement("P2048", Quantity.of("63.5", CENTIMETRE))),
        (field("Location", "York"), statement("P17", "Q2")),
        ("<p>© 1902–1971 Harbour Museum", BORN),
        # Someone else.
        ("<p>Her father was born in 1902.", BORN),
        ("<p>Ada Hill's brother was born in York.", BIRTHPLACE),
        ("<p>Mary Hill was born in 1902.", BORN),
        ("<p>Mary Jane Ada Hill was born in 1902.", BORN),
        ("<p>Ada Hill married John Wood (born 1902).", BORN),
        ("<p>Ada Hill married John Wood, who was born in 1902.", BORN),
        ("<p>Ada Hill painted. John Wood was her dealer. He was born in 1902.", BORN),
        ("<p>Ada Hill was the daughter of John Hill (1902–1971).", BORN),
        ("<p>The Ada Hill Library was founded in 1902.", statement("P571", Time.of(1902))),
        (field("Father's birthplace", "York"), BIRTHPLACE),
        ("<h2>Children</h2>" + table("Name|Born", "Tom|1902", "Sue|1905"), BORN),
        ("<h2>John Wood</h2>" + field("Born", "1902"), BORN),
        ("<h2>Related people</h2>" + field("Born", "1902"), BORN),
        (
            json_ld('{"@type":"Organization","name":"Harbour Museum","foundingDate":"1994"}'),
            statement("P571", Time.of(1994)),
        ),
        (
            json_ld('{"@type":"Article","headline":"Ada Hill","datePublished":"1994-01-02"}'),
            statement("P577", Time.of(1994)),
        ),
        # Not a fact.
        ("<p>Ada Hill was not born in York.", BIRTHPLACE),
        ("<p>Ada Hill never won the Turner Prize.", PRIZE),
        ("<p>Ada Hill didn’t win the Turner Prize.", PRIZE),
        ("<p>Ada Hill will receive the Turner Prize.", PRIZE),
        ("<p>Ada Hill was nominated for the Turner Prize.", PRIZE),
        ("<p>Ada Hill received a Turner Prize nomination.", PRIZE),
        ("<p>Was Ada Hill born in York?", BIRTHPLACE),
        (table("Award|Result", "Turner Prize|Nominated"), PRIZE),
        # Not that value.
        ("<p>Ada Hill was born in 1902.", BIRTHDAY),
        ("<p>Ada Hill was born before 1902.", BORN),
        ("<p>Ada Hill was born in 1902 or 1903.", BORN),
        ("<p>Ada Hill was born in New York.", BIRTHPLACE),
        (field("Born", "04/05/1902"), BIRTHDAY),
        (field("Height", "1.8 km"), HEIGHT),
        (field("Height", "about 1.8 m"), HEIGHT),
        (field("Accession number", "1950.12.4"), statement("P217", "1950.12")),
        (field("Born", "1902"), statement("P569", NoValue())),
        (field("Birthplace", "York"), statement("P19", "Q404")),
        # A qualifier without support.
        ("<p>Ada Hill played for Northfield.", SPELL),
        (
            "<p>Ada Hill played for Northfield from 1995 to 1999.",
            statement("P54", "Q8", P582=Time.of(1995)),
        ),
        (
            "<p>Ada Hill joined Southport Rovers in 1990 and Northfield in 1995.",
            statement("P54", "Q8", P580=Time.of(1990)),
        ),
        (table("Years|Club", "1995–99|Northfield", "1990–95|Southport Rovers"), SPELL),
    ],
)
def test_unknown(check, body, claim):
    verdict = check(body, claim)
    assert (verdict.verdict, verdict.quote) == ("unknown", "")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (field("Born", "4 May 1912"), "refuted"),
        ("<p>Ada Hill (1912–1971) painted.", "refuted"),
        (field("Born", "c. 1904"), "unknown"),
        (field("Born", "21 April 1902"), "unknown"),  # the same day in the Julian calendar
        (field("Born", "4 May 1912") + "<p>Ada Hill was born on 4 May 1902.", "unknown"),
    ],
)
def test_refuted_only_when_sure(check, body, expected):
    assert check(body, BIRTHDAY).verdict == expected


@pytest.mark.parametrize(
    "title", ["Mary Hill", "Ada Hill Jr.", "Ada Hill Library", "Ada Wood", "Page not found"]
)
def test_a_page_about_someone_else_neither_supports_nor_refutes(check, title):
    for year in (1902, 1950):
        assert check(field("Born", year), BORN, title).verdict == "unknown"


def test_a_page_about_a_part_of_the_name_is_not_the_subjects(check):
    press = item("Q1", "Northfield University Press")
    claim = statement("P571", Time.of(1902))
    assert check(field("Founded", 1902), claim, "Northfield University", press).verdict == "unknown"


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("St Mary's Church, York", "St Mary's Church", "supported"),
        ("St Mary's Church, York", "St Mary's Church, Leeds", "unknown"),
        ("Mill Road (York) Order 2014", "Mill Road (Leeds) Order 2014", "unknown"),
        ("York", "University of York", "unknown"),
    ],
)
def test_names_that_differ_in_a_place(check, name, title, expected):
    claim = statement("P571", Time.of(1902))
    assert check(field("Founded", 1902), claim, title, item("Q1", name)).verdict == expected


def test_a_namesake_is_told_by_years_of_life(check):
    subject = item("Q1", "Ada Hill", P569=Time.of(1702))
    verdict = check(field("Birthplace", "York"), BIRTHPLACE, "Ada Hill (1902–1971)", subject)
    assert verdict.verdict == "unknown"


def test_an_identifier_settles_whose_page_it_is(check):
    assert check(field("Born", 1902), BORN, "Record 77", is_items_page=True).verdict == "supported"


@pytest.mark.parametrize(
    ("title", "body", "claim", "expected"),
    [
        ("Painters", table("Name|Born", "Ada Hill|1902", "Tom Wood|1905"), BORN, "supported"),
        ("Painters", table("Name|Born", "Ada Hill|1905", "Tom Wood|1902"), BORN, "unknown"),
        ("Painters", table("Name|Born|Died", "Ada Hill|1840|1902"), BORN, "unknown"),
        ("Painters", "<h2>Ada Hill</h2>" + field("Born", 1902), BORN, "supported"),
        ("Painters", "<h2>Ada Hill</h2><h2>Tom Wood</h2>" + field("Born", 1902), BORN, "unknown"),
        ("Record 77", field("Name", "Ada Hill") + field("Born", 1902), BORN, "supported"),
        ("Painters", "<p>Ada Hill was a painter. She was born in 1902.", BORN, "supported"),
        (
            "Turner Prize",
            table("Year|Winner", "1990|Ada Hill"),
            statement("P166", "Q4", P585=Time.of(1990)),
            "supported",
        ),
        (
            "Turner Prize",
            table("Year|Winner", "1990|Tom Wood", "1991|Ada Hill"),
            statement("P166", "Q4", P585=Time.of(1990)),
            "unknown",
        ),
        ("Turner Prize", table("Year|Winner|Nominees", "1990|Tom Wood|Ada Hill"), PRIZE, "unknown"),
        ("Turner Prize", table("Year|Winner|Jury", "1990|Tom Wood|Ada Hill"), PRIZE, "unknown"),
        ("Turner Prize", "<h2>Shortlist</h2><ul><li>Ada Hill</ul>", PRIZE, "unknown"),
        ("Turner Prize", "<h2>Winners</h2><ul><li>1990: Ada Hill</ul>", PRIZE, "supported"),
        (
            "Northfield United",
            "<h2>Squad</h2>" + table("No.|Name", "7|Ada Hill"),
            statement("P54", "Q8"),
            "supported",
        ),
    ],
)
def test_a_page_about_many_things(check, title, body, claim, expected):
    assert check(body, claim, title).verdict == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Ada Hill wurde am 4. Mai 1902 in York geboren und starb 1971."),
        ("de", "Ada Hill (* 4. Mai 1902 in York; † 1971) war Malerin."),
        ("fr", "Ada Hill, née le 4 mai 1902 à York et morte en 1971, est peintre."),
        ("it", "Ada Hill nacque a York il 4 maggio 1902 e morì nel 1971."),
        ("es", "Ada Hill nació el 4 de mayo de 1902 en York y murió en 1971."),
        ("pt", "Ada Hill nasceu em 04/05/1902 e morreu em 1971."),
        ("nl", "Ada Hill werd op 4 mei 1902 geboren en overleed in 1971."),
        ("ru", "Ada Hill родилась 4 мая 1902 года и умерла в 1971 году."),
        ("pl", "Ada Hill (ur. 4 maja 1902, zm. 1971) była malarką."),
        ("cs", "Ada Hill se narodila 4. května 1902 a zemřela roku 1971."),
        ("ja", "Ada Hillは1902年5月4日に生まれ、1971年に死去した。"),
        ("sv", "Ada Hill (4 maj 1902 – 1971)"),
    ],
)
def test_languages(check, language, text):
    claims = (BIRTHDAY, DIED, statement("P569", Time.of(1971)))
    supported = [check(f"<p>{text}", c, language=language).verdict == "supported" for c in claims]
    assert supported == [True, True, False]


def test_marks_show_the_value_and_qualifiers_in_a_row(check):
    claim = statement("P54", "Q8", P580=Time.of(1990))
    verdict = check(table("Player|Club|From", "Ada Hill|Northfield|1990"), claim, "Transfers")
    assert (verdict.quote, verdict.label) == ("Ada Hill\nNorthfield\n1990", "Club")
    assert [verdict.quote[start:end] for start, end in verdict.marks] == ["Northfield", "1990"]


PIECES = """Ada Hill|She|born|died|in|York|1902|4 May 1902|–|(|)|,|.|:|*|not|her son|1.8 m|high|×|$
    |<p>|<h2>|</h2>|<dt>|<dd>|<table>|<tr>|<th>|<td>|</table>|<b>|İ|Northfield|1990–95|31/02/1902"""


@pytest.mark.parametrize("claim", [BORN, BIRTHPLACE, HEIGHT, SPELL, statement("P217", "1902")])
def test_any_page_gives_a_probability_and_a_verbatim_quote(make_kb, claim):
    kb = make_kb(*ENTITIES)

    @given(st.lists(st.sampled_from(PIECES.split("|")), max_size=30))
    def holds(pieces):
        page = read_web_page("<h1>Ada Hill</h1>" + " ".join(pieces))
        verdict = verify(page, ADA, claim, kb, threshold=0.01)
        assert 0 <= verdict.confidence <= 1
        assert verdict.quote in "\n".join(block.text for block in page.blocks)
        assert all(0 <= start < end <= len(verdict.quote) for start, end in verdict.marks)

    holds()
