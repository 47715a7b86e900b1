import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.literals import describe_value, parse_period, parse_time
from core.wikibase import Time
from core.wikibase.values import JULIAN

LANGUAGES = ["en", "de", "es", "fr", "it", "ja", "ru"]


def short(written):
    """`~1520-06-06/11J` for about that day in the Julian calendar."""
    if written is None:
        return None
    time = written.time
    date = time.time.removeprefix("+").partition("T")[0].removesuffix("-00").removesuffix("-00")
    return f"{'~' * written.circa}{date}/{time.precision}{'J' * (time.calendar == JULIAN)}"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "3 May 1990"),
        ("en", "May 3, 1990"),
        ("en", "3rd of May 1990"),
        ("en", "Thursday, 3 May 1990"),
        ("en", " 3\xa0May\n1990\u200e"),
        ("en", "May 3, 1990 (age 36)"),
        ("en", "3 May 1990 20:45"),
        ("en", "1990-05-03T10:00:00Z"),
        ("simple", "May 3, 1990"),
        ("de", "3. Mai 1990"),
        ("de", "03.05.1990"),
        ("it", "3 maggio 1990"),
        ("fr", "03/05/1990"),
        ("es", "3 de mayo de 1990"),
        ("ru", "3 мая 1990 года"),
        ("ru", "3 мая 1990 г."),
        ("ja", "1990年5月3日"),
        ("ja", "１９９０年５月３日"),
        ("ja", "平成2年5月3日"),
        ("ja", "1990年（平成2年）5月3日"),
        ("pl", "3 maja 1990"),
        ("nl", "3 mei 1990"),
        ("zh-min-nan", "1990-05-03"),
        *((language, "1990-05-03") for language in LANGUAGES),
    ],
)
def test_spellings_of_one_day(language, text):
    assert short(parse_time(text, language)) == "1990-05-03/11"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "1902", "1902/9"),
        ("en", "2021\n(94th)", "2021/9"),
        ("en", "Sept. 1990", "1990-09/10"),
        ("en", "1975-05", "1975-05/10"),
        ("en", "25/12/2003", "2003-12-25/11"),
        ("en", "12/25/2003", "2003-12-25/11"),
        ("en", "1990s", "1990/8"),
        ("en", "19th century", "1801/7"),
        ("en", "5th century BC", "-0401/7J"),
        ("en", "c. 1850", "~1850/9"),
        ("en", "15 March 44 BC", "-0044-03-15/11J"),
        ("en", "AD 79", "0079/9J"),
        ("en", "6 June 1520 (Julian)", "1520-06-06/11J"),
        ("en", "6 June 1520", "1520-06-06/11J"),
        ("en", "6 June 1520 (Gregorian)", "1520-06-06/11"),
        ("en", "15 October 1582", "1582-10-15/11"),
        ("en", "29 February 1700 O.S.", "1700-02-29/11J"),
        ("en", "18 May [O.S. 6 May] 1868", "1868-05-18/11"),
        ("de", "um 1850", "~1850/9"),
        ("de", "1990er Jahre", "1990/8"),
        ("de", "19. Jahrhundert", "1801/7"),
        ("de", "44 v. Chr.", "-0044/9J"),
        ("it", "1º maggio 1990", "1990-05-01/11"),
        ("it", "1850 circa", "~1850/9"),
        ("it", "XIX secolo", "1801/7"),
        ("fr", "1er août 1990", "1990-08-01/11"),
        ("fr", "Ier siècle av. J.-C.", "-0001/7J"),
        ("es", "mayo de 1990", "1990-05/10"),
        ("es", "siglo XIX", "1801/7"),
        ("ru", "6 (18) мая 1868", "1868-05-18/11"),
        ("ru", "25 декабря 1916 (7 января 1917)", "1917-01-07/11"),
        ("ru", "988 год", "0988/9J"),
        ("ru", "1990-е годы", "1990/8"),
        ("ja", "令和元年", "2019/9"),
        ("ja", "紀元前44年", "-0044/9J"),
        ("ja", "1850年頃", "~1850/9"),
        ("ja", "19世紀", "1801/7"),
    ],
)
def test_precision_era_and_calendar(language, text, expected):
    assert short(parse_time(text, language)) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(
            ("en", text)
            for text in [
                *["", "Paris", "May", "3 May", "May 90", "512", "5120", "1,990", "1990.5"],
                *["01/02/2003", "2003-07", "1990–91", "1900s", "1990?", "1990 or 1991"],
                *["31 April 1990", "29 February 1900", "1990-13-01", "1990-00-00", "0 BC"],
                *["before 1990", "early 1990s", "3. Mai 1990", "1990 1991", "1975-13"],
            ]
        ),
        ("pl", "01.02.2003"),
        ("ja", "昭和70年"),
        ("ja", "1991年（平成2年）"),
        ("ja", "明治3年5月3日"),
        ("ja", "1582年（天正10年）6月2日"),
    ],
)
def test_doubtful_and_impossible_dates_are_skipped(language, text):
    assert parse_time(text, language) is None


@pytest.mark.parametrize(
    ("language", "text", "start", "end"),
    [
        ("en", "1990–95", "1990/9", "1995/9"),
        ("en", "1998–02", "1998/9", "2002/9"),
        ("en", "from 1990 to 1995", "1990/9", "1995/9"),
        ("en", "3–5 May 1990", "1990-05-03/11", "1990-05-05/11"),
        ("en", "May 3–5, 1990", "1990-05-03/11", "1990-05-05/11"),
        ("en", "3 May – 5 June 1990", "1990-05-03/11", "1990-06-05/11"),
        ("en", "May–June 1990", "1990-05/10", "1990-06/10"),
        ("en", "May 1990 – 1990", "1990-05/10", "1990/9"),
        ("en", "1990-05-03 - 1991-01-02", "1990-05-03/11", "1991-01-02/11"),
        ("en", "c. 1850 – 1900", "~1850/9", "1900/9"),
        ("en", "500–450 BC", "-0500/9J", "-0450/9J"),
        ("en", "27 BC – AD 14", "-0027/9J", "0014/9J"),
        ("en", "30–27 BC", "-0030/9J", "-0027/9J"),
        ("en", "1990–present", "1990/9", None),
        ("en", "1990–", "1990/9", None),
        ("en", "since 2001", "2001/9", None),
        ("en", "until 2001", None, "2001/9"),
        ("de", "3. bis 5. Mai 1990", "1990-05-03/11", "1990-05-05/11"),
        ("it", "dal 1990 al 1995", "1990/9", "1995/9"),
        ("fr", "décembre 1990 - en cours", "1990-12/10", None),
        ("es", "3-5 de mayo de 1990", "1990-05-03/11", "1990-05-05/11"),
        ("ru", "1990—1995 гг.", "1990/9", "1995/9"),
        ("ru", "сентябрь 1990 — н. в.", "1990-09/10", None),
        ("ja", "1990年5月3日 - 5日", "1990-05-03/11", "1990-05-05/11"),
        ("ja", "1990年～現在", "1990/9", None),
    ],
)
def test_periods(language, text, start, end):
    period = parse_period(text, language)
    assert (short(period.start), short(period.end), period.ongoing) == (start, end, end is None)


@pytest.mark.parametrize(
    "text",
    [
        *["1990", "3–1", "102–98", "1995–1990", "1995–90", "2003-07", "1990/1995", "1990–?"],
        *["1990-05-03", "28 December – 3 January 1990", "1990–1992, 1995", "3–5 May", "5–1990"],
    ],
)
def test_not_periods(text):
    assert parse_period(text, "en") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1990–91", True), ("1999/00", True), ("2004-05", True), ("1990–92", False)],
)
def test_two_years_in_a_row_may_be_a_season(text, expected):
    assert parse_period(text, "en").maybe_season is expected


@given(st.dates(datetime.date(1583, 1, 1), datetime.date(2100, 12, 31)), st.integers(1, 3))
def test_a_described_date_reads_back(date, parts):
    time = Time.of(*(date.year, date.month, date.day)[:parts])
    for language in LANGUAGES:
        assert parse_time(describe_value(time, {}, language), language).time == time
