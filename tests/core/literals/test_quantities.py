import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.literals import convert, describe_value, parse_quantity
from core.wikibase import Quantity

M, KM2, FT, INCH, KG = "Q11573", "Q712226", "Q3710", "Q218593", "Q11570"
SECOND, MINUTE, PERCENT = "Q11574", "Q7727", "Q11229"
USD, EUR, GBP, JPY = "Q4917", "Q4916", "Q25224", "Q8146"


@pytest.mark.parametrize(
    ("language", "text", "amount", "unit"),
    [
        ("en", "4,250", "4250", None),
        ("es", "4.250", "4250", None),
        ("es", "3,5", "3.5", None),
        ("fr", "4\u202f250,50", "4250.50", None),
        ("pt", "4.250", "4250", None),
        ("en", "12,34,567", "1234567", None),
        ("en", "−5 m", "-5", M),
        ("en", "0", "0", None),
        ("en", "1.80 metres", "1.80", M),
        ("en", "1.85 m (6 ft 1 in)", "1.85", M),
        ("en", "6 ft 1 in (1.85 m)", "73", INCH),
        ("en", "6′ 1″", "73", INCH),
        ("en", "12 km2", "12", KM2),
        ("en", "45.2%", "45.2", PERCENT),
        ("en", "1.5 million", "1500000", None),
        ("en", "US$1.5 billion", "1500000000", USD),
        ("en", "£5m", "5000000", GBP),
        ("en", "1 h 30 min", "90", MINUTE),
        ("fr", "1 h 02 min 03 s", "3723", SECOND),
        ("en", "1:02:03", "3723", SECOND),
        ("en", "3:45.12", "225.12", SECOND),
        ("en", "2nd", "2", None),
        ("de", "2.", "2", None),
        ("de", "1,5 Mio. Euro", "1500000", EUR),
        ("de", "2 Billionen", "2000000000000", None),
        ("it", "3 milioni di euro", "3000000", EUR),
        ("fr", "3 millions d’euros", "3000000", EUR),
        ("fr", "3 M€", "3000000", EUR),
        ("es", "2 mil millones", "2000000000", None),
        ("ru", "12,5 тыс. км²", "12500", KM2),
        ("ru", "5 метров", "5", M),
        ("ja", "1億2000万円", "120000000", JPY),
        ("ja", "1万2345人", "12345", None),
        ("ja", "第3位", "3", None),
        ("nl", "5 kilogram", "5", KG),
    ],
)
def test_quantities(language, text, amount, unit):
    assert parse_quantity(text, language) == Quantity.of(amount, unit)


def test_a_margin_gives_bounds():
    assert parse_quantity("5.0 ± 0.2 m", "en") == Quantity("+5.0", M, "+4.8", "+5.2")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(
            ("en", text)
            for text in [
                *["", "m", "$5", "¥5", "5 dollars", "5 pounds", "5 tons", "5–7", "~500", "c. 500"],
                *["500+", ">500", "007", "4,25", "1 2", "5 (7)", "5 m (2010)", "5 m (7 m)", "3:45"],
                *["5 m/s", "5M", "5 m 3 kg", "6 ft 13 in", "1990s", "1:75:00", "9" * 100],
            ]
        ),
        ("de", "4.25"),
        ("ja", "1990年"),
        ("ja", "約500"),
        ("ru", "1990 года"),
        ("zh-min-nan", "4,250"),
    ],
)
def test_doubtful_quantities_are_skipped(language, text):
    assert parse_quantity(text, language) is None


@pytest.mark.parametrize(
    ("language", "header", "text", "expected"),
    [
        ("en", "Area (km²)", "12", Quantity.of(12, KM2)),
        ("en", "Area\nkm2", "12", Quantity.of(12, KM2)),
        ("en", "Height in metres", "12", Quantity.of(12, M)),
        ("en", "Height (m)", "12 ft", Quantity.of(12, FT)),
        ("en", "Height (in)", "12", Quantity.of(12, INCH)),
        ("en", "Height (m)", "12 (39 ft)", Quantity.of(12, M)),
        ("en", "% of votes", "12", Quantity.of(12, PERCENT)),
        ("en", "Population (thousands)", "1.5", Quantity.of(1500)),
        ("en", "Population (thousands)", "2 million", Quantity.of(2_000_000)),
        ("en", "Population (thousands)", "2%", Quantity.of(2, PERCENT)),
        ("en", "Population (2010)", "12", Quantity.of(12)),
        ("en", "Revenue (US$ millions)", "12", Quantity.of(12_000_000, USD)),
        ("en", "Revenue (millions)", "€12", Quantity.of(12_000_000, EUR)),
        ("en", "Fee (£m)", "12", Quantity.of(12_000_000, GBP)),
        ("en", "Running time (minutes)", "90", Quantity.of(90, MINUTE)),
        ("en", "Length", "3:45", Quantity.of(225, SECOND)),
        ("en", "Year", "1990", Quantity.of(1990)),
        ("en", "Built in", "1990", Quantity.of(1990)),
        ("de", "Umsatz in Mio. €", "12", Quantity.of(12_000_000, EUR)),
        ("ru", "Площадь, км²", "12", Quantity.of(12, KM2)),
        ("ja", "面積（km²）", "12", Quantity.of(12, KM2)),
        ("en", "Revenue ($ millions)", "12", None),
        ("en", "Revenue ($)", "12", None),
        ("en", "Density (/km²)", "12", None),
        ("en", "Density per sq mi", "12", None),
        ("en", "Deaths per million", "12", None),
        ("en", "Output (million barrels)", "12", None),
        ("en", "Height m (ft)", "12", None),
        ("en", "Revenue\nin mil. US$", "12", None),
        ("fr", "Culture (1000 m²)", "12", None),
        ("it", "Abitanti/\nkm²", "12", None),
        ("it", "Peso specifico (kg/dm³)", "12", None),
        ("ru", "Спортсмены\nМ", "12", Quantity.of(12)),
        ("en", "Votes 2010 %", "12", Quantity.of(12, PERCENT)),
    ],
)
def test_headers(language, header, text, expected):
    assert parse_quantity(text, language, header) == expected


@pytest.mark.parametrize(
    ("quantity", "unit", "expected"),
    [
        (Quantity.of(100, FT), M, Quantity.of("30.48", M)),
        (Quantity.of(90, SECOND), MINUTE, Quantity.of("1.5", MINUTE)),
        (Quantity("+2", FT, "+1", "+3"), INCH, Quantity("+24", INCH, "+12", "+36")),
        (Quantity.of(5, EUR), EUR, Quantity.of(5, EUR)),
        (Quantity.of(5, EUR), USD, None),
        (Quantity.of(5, KG), M, None),
        (Quantity.of(5), M, None),
    ],
)
def test_convert(quantity, unit, expected):
    assert convert(quantity, unit) == expected


@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from([None, M, KM2, EUR]))
def test_a_described_quantity_reads_back(number, unit):
    quantity = Quantity.of(number + 0, unit)
    for language in ["en", "de", "es", "fr", "it", "ja", "ru"]:
        assert parse_quantity(describe_value(quantity, {}, language), language) == quantity
