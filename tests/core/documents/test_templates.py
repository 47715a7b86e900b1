from importlib.resources import files

import pytest

from core.documents.wikitext.definitions import definitions
from core.literals import parse_coordinate, parse_quantity, parse_time
from core.wikibase.values import Time
from tests.support.documents import linked, wikitable, wikitext


def cell(source, language="en"):
    return wikitable("! A !! B", "|-", "| x", f"| {source}", language=language).rows[0].cells[1]


@pytest.mark.parametrize(
    ("language", "source", "text", "titles"),
    [
        ("en", "{{flag|Georgia}}", "Georgia", ["Georgia (country)"]),
        ("en", "{{flag|GER|name=Reich}}", "Reich", ["Germany"]),
        ("en", "{{USA}}", "United States", ["United States"]),
        ("en", "{{fb|NED}}", "Netherlands", ["Netherlands national football team"]),
        ("en", "{{flagicon|ITA}} [[Rome]]", "Rome", ["Italy", "Rome"]),
        ("en", "{{flagicon|ITA}} [[Italy]]", "Italy", ["Italy"]),
        ("en", "{{flagicon|ZZZ}} Rome", "Rome", []),
        ("en", "{{sortname|Ann|Lee}}", "Ann Lee", ["Ann Lee"]),
        ("en", "{{sortname|Ann|Lee|dab=poet}}", "Ann Lee", ["Ann Lee (poet)"]),
        ("en", "{{sortname|Ann|Lee|nolink=1}}", "Ann Lee", []),
        ("en", "{{sort|007|[[Bond|B]]}}", "B", ["Bond"]),
        ("en", "{{ntsh|4}}{{nts|1990}}", "1,990", []),
        ("en", "{{convert|5|ft|10|in|m}}", "5 ft 10 in", []),
        ("en", "{{convert|5|to|7|km|mi}}", "5 to 7 km", []),
        ("en", "{{Template:Nowrap |{{small|1=a = b}}}}", "a = b", []),
        ("en", "{{ubl|[[a]]|b}}", "a\nb", ["A"]),
        ("en", "{{plainlist|\n* a\n* b}}", "a\nb", []),
        ("en", "{{film date|1990|5|2|Cannes|1991}}", "1990-05-02 (Cannes)\n1991", []),
        ("en", "align=center | {{won}}", "Won", []),
        ("it", "{{ITA}}", "Italia", ["Italia"]),
        ("de", "{{FRA|Paris}}", "Paris", ["Frankreich", "Paris"]),
        ("fr", "{{SUI-d}} {{Pays-Bas}}", "Pays-Bas", ["Suisse", "Pays-Bas"]),
        ("fr", "{{citation|oui}}", "« oui »", []),
        ("es", "{{bandera|ESP}} x", "x", ["España"]),
        ("ru", "{{Флаг России}} {{США}}", "США", ["Россия", "США"]),
        ("ja", "{{JPN}}", "日本", ["日本"]),
    ],
)
def test_value_templates(language, source, text, titles):
    found = cell(source, language)
    assert (found.text, [link.title for link in found.links], found.unknown) == (
        text,
        titles,
        False,
    )


@pytest.mark.parametrize(
    "source",
    [
        "{{flagship|x}}",
        "{{Opening date|1990|4|2}}",
        "{{flag|ZZZ}}",
        "{{BRN}}",
        "{{dts|44|3|15|bc=y}}",
        "{{dts|1990|13|1}}",
        "{{coord|1|2|globe:moon}}",
        "{{#property:P17}}",
        "{{nowrap|1{{x}}}}",
        "[[a{{x}}]]",
        "1 {{unclosed",
        "<math>1</math>",
    ],
)
def test_what_cannot_be_rendered_is_unknown(source):
    assert cell(source).unknown


@pytest.mark.parametrize(
    ("language", "source", "date"),
    [
        ("en", "{{dts|1990|4|2|format=dmy}}", (1990, 4, 2)),
        ("en", "{{dts|02|04|1990}}", (1990, 4, 2)),
        ("en", "{{dts|1990|April|2}}", (1990, 4, 2)),
        ("en", "{{start date|2003|7}}", (2003, 7)),
        ("en", "{{death date and age|df=y|1990|||1920|1|1}}", (1990,)),
        ("fr", "{{date|25|décembre|1990}}", (1990, 12, 25)),
        ("fr", "{{date|mai|1990}}", (1990, 5)),
        ("es", "{{fecha|25|5|1990}}", (1990, 5, 25)),
        ("ru", "{{ДатаРождения|25|5|1990}}", (1990, 5, 25)),
        ("ja", "{{生年月日と年齢|1990|5}}", (1990, 5)),
    ],
)
def test_dates_are_read_back(language, source, date):
    assert parse_time(cell(source, language).text, language).time == Time.of(*date)


@pytest.mark.parametrize("language", ["en", "it", "de", "fr", "es", "ru", "ja"])
@pytest.mark.parametrize("amount", ["4.250", "4250", "1234567.5"])
def test_numbers_are_read_back_in_every_language(language, amount):
    text = cell(f"{{{{formatnum:{amount}}}}}", language).text
    assert parse_quantity(text, language).amount == f"+{amount}"


@pytest.mark.parametrize(
    "source", ["{{coord|43.25|-10.5|type:city}}", "{{Coord|43|15|N|10|30|W|display=inline}}"]
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_coordinates_are_read_back(source, language):
    place = parse_coordinate(cell(source, language).text, language)
    assert (place.latitude, place.longitude) == (43.25, -10.5)


def test_every_language_file_loads():
    names = [file.name[:-5] for file in (files("core.documents") / "languages").iterdir()]
    assert all("Nowrap" in definitions(name) for name in [*names, "xx"] if len(name) == 2)


def test_unclosed_italics_do_not_hide_an_infobox():
    page = wikitext("{{Infobox ship|name=''Heron|launched=1911}}\n\nThe '''''Heron''''' sank.")
    [box] = page.templates
    assert (box.name, box.is_infobox) == ("Infobox ship", True)
    assert {key: value.text for key, value in box.parameters.items()} == {
        "name": "Heron",
        "launched": "1911",
    }


def test_infobox_values_and_embedded_infoboxes():
    outer, inner = wikitext(
        "{{Infobox person\n| website = {{URL|example.org}}<ref>http://other.org</ref>\n| empty =\n"
        "| born = {{wikidata|P569}}\n| module = {{Infobox writer|embed=yes|genre=[[Ode]]}}\n}}"
    ).templates
    assert linked(outer.parameters["website"]) == [("example.org", "http://example.org")]
    assert outer.parameters["born"].unknown
    assert "empty" not in outer.parameters
    assert (inner.name, linked(inner.parameters["genre"])) == ("Infobox writer", [("Ode", "Ode")])
