"""`run` on a user's own table."""

import pytest

from core.wikibase import Time

SOURCE = "https://heritage.example.org/forth-bridge"
ARTICLE = "https://en.wikipedia.org/wiki/"


@pytest.fixture
def run(wikiglean, sample, tmp_path):
    def run(rows, *options):
        (path := tmp_path / "mine.csv").write_text(f"Bridge,Crosses,Opened\n{rows}")
        return wikiglean("run", path, "--readers", "tables", *sample.options, *options)

    return run


KNOWN = "Tower Bridge,River Thames,1894-06-30\nBrooklyn Bridge,East River,1883-05-24\n"
ROWS = f"{KNOWN}Pont Neuf,Seine,\nCharles Bridge,Vltava,\nForth Bridge,,1890-03-04\n"


@pytest.mark.parametrize(
    "row",
    [
        "Charles Bridge,Vltava",
        "Q204871,Q131574",
        f"{ARTICLE}Charles_Bridge,{ARTICLE}Vltava",
        "https://www.wikidata.org/wiki/Q204871,http://www.wikidata.org/entity/Q131574",
    ],
)
def test_the_named_source_is_cited_but_not_checked(run, store, row):
    run(f"{KNOWN}Pont Neuf,Seine,\n{row},\n", "--source", SOURCE)
    [found] = [s for s in store.search() if s.item == "Q204871"]
    assert found.statement.value.id == "Q131574"
    assert [value.text for value in found.references[0].values("P854")] == [SOURCE]
    assert not found.is_checked


def test_it_is_checked_only_for_what_is_found_there(run, store, sample):
    run(ROWS, "--source", SOURCE, "--saved-pages", sample.folder / "web")
    assert [s.item for s in store.search() if s.is_checked] == ["Q275"]


def test_an_unread_source_is_not_offered_for_known_statements(run, store):
    run(ROWS, "--source", SOURCE)
    assert {s.outcome for s in store.search()} == {"new", "refines"}


@pytest.mark.parametrize(
    "dates",
    [
        ("30/06/1894", "24/05/1883", "04/03/1890"),
        ("6/30/1894", "5/24/1883", "3/4/1890"),
        ("30.06.1894", "24.05.1883", "4.3.1890"),
    ],
)
def test_a_column_shows_whether_its_days_come_first(run, store, dates):
    rows = ROWS
    for iso, saved in zip(("1894-06-30", "1883-05-24", "1890-03-04"), dates, strict=True):
        rows = rows.replace(iso, saved)
    run(rows)
    assert [s.statement.value for s in store.search() if s.item == "Q275"] == [Time.of(1890, 3, 4)]


@pytest.mark.parametrize("other", ["1/2/1900", "30/1/1900\nA,B,1/30/1900"])
def test_dates_whose_order_nothing_settles_are_refused(run, other):
    assert "column of 3/4/1890" in run(f"Forth Bridge,,3/4/1890\nA,B,{other}\n").stderr


def test_with_no_source_none_is_exported(run, wikiglean, store_path):
    run(ROWS)
    exported = wikiglean("export", "--db", store_path)
    assert exported.stdout.splitlines()[0].split("\t")[:3] == ["Q204871", "P177", "Q131574"]
    assert "\tS" not in exported.stdout


@pytest.mark.parametrize(
    ("source", "cause"),
    [("example.org/a", "full URL"), ("javascript:x", "full URL"), (f"{ARTICLE}A", "not be cited")],
)
def test_a_bad_source_is_refused(run, source, cause):
    result = run(ROWS, "--source", source)
    assert (result.exit_code, cause in result.stderr) == (1, True)
