import json

import pytest

from core.kb.build import build_index
from core.suggestions.model import Outcome, Reason
from core.suggestions.store import Filters
from tests.support.entities import dump_text, item, prop
from tests.support.server import TOKEN

ENTITIES = [
    item("Q1", "Tower Bridge"),
    item("Q2", "London Bridge", P177="Q11"),
    item("Q3", "A cyclist", P31="Q5", P641="Q11"),
    item("Q11", "Thames"),
    prop("P177", "crosses"),
    prop("P27", "country of citizenship"),
    prop("P571", "inception", "time"),
    prop("P856", "official website", "url"),
]
SOURCE = 'S854\t"https://example.org/a"'


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    dump = tmp_path_factory.mktemp("kb") / "dump.json"
    dump.write_text(dump_text(*ENTITIES))
    build_index([dump], dump.with_suffix(".sqlite"), workers=1)
    return dump.with_suffix(".sqlite")


@pytest.fixture
def import_(wikiglean, index, store_path, tmp_path):
    def run(*lines, options=("--offline", "--kb", index, "--db", store_path), **more):
        file = tmp_path / "bridges.qs"
        file.write_text("\n".join(lines), "utf-8")
        return wikiglean("import", file, *options, **more)

    return run


def test_bad_lines_are_reported_and_the_rest_is_vetted(import_, store):
    result = import_(
        f"Q1\tP177\tQ11\t{SOURCE}",
        "Q1\tP571\t+1894-02-30T00:00:00Z/11",
        'Q1\tP177\t"Thames"',
        'Q1\tP856\t"javascript:alert(1)"',
        'Q3\tP177\tQ11\tS854\t"javascript:alert(1)"',
        "Q2\tP177\tQ11",
        "Q1\tP177\tQ404",
        "Q1\tP177\tQ1",
    )
    reported = [line.partition(":")[0] for line in result.stderr.splitlines() if "Line" in line]
    assert (result.exit_code, reported) == (0, ["Line 2", "Line 3", "Line 4", "Line 5"])
    assert "Line 3: P177 takes an id such as Q42" in result.stderr
    [found] = store.search()
    assert (found.statement.datatype, found.labels["Q11"]) == ("wikibase-item", "Thames")
    assert found.supports[0].evidence.headings == ("line 1",)
    reasons = {drop.reason for drop in store.runs.drops()}
    assert reasons == {Reason.KNOWN, Reason.UNRESOLVED, Reason.SELF_REFERENCE}


@pytest.mark.parametrize(
    ("reference", "cited", "is_sourced"),
    [
        (SOURCE, ["P854"], True),
        ("S248\tQ11", ["P248"], True),
        ("", [], False),
        ('S854\t"https://someone.blogspot.com/thames"', [], False),
        ("S143\tQ328", ["P143"], False),
        ("S248\tQ328", ["P143"], False),
        ('S854\t"https://en.m.Wikipedia.org/wiki/Thames"\tS1476\ten:"Thames"', ["P4656"], False),
        ('S1683\ten:"it crosses the Thames"\tS813\t+2020-01-02T00:00:00Z/11', [], False),
    ],
)
def test_a_source_is_never_more_than_the_line_gives(import_, store, reference, cited, is_sourced):
    import_(f"Q1\tP177\tQ11\t{reference}")
    [found] = store.search()
    assert [snak.property for each in found.references for snak in each.snaks] == cited
    assert (found.is_sourced, found.is_checked) == (is_sourced, False)
    assert list(store.search(Filters(checked_only=True))) == []


def test_a_property_that_the_line_names_is_not_read_as_another(import_, store):
    import_("Q3\tP27\tQ11")
    assert [found.statement.property for found in store.search()] == ["P27"]


def test_csv_gives_what_v1_gives_and_a_second_import_adds_nothing(import_, store):
    import_(f"Q2\tP177\tQ11\t{SOURCE}")
    again = import_("\ufeffqid,P177,S854\r", 'Q2,Q11,"""https://example.org/a"""\r')
    assert "0; 1 stored before" in again.stderr
    assert [found.outcome for found in store.search()] == [Outcome.REFERENCE]


@pytest.mark.parametrize(("text", "cause"), [("", "no statements"), ("Dear all,", "no line")])
def test_a_file_with_nothing_to_import_fails(import_, text, cause):
    result = import_(text)
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_it_vets_against_the_live_wiki_and_submits_to_a_server(import_, wiki, serve, store):
    wiki.add(*ENTITIES)
    options = (*wiki.options, "--server", serve(shared=True).url, "--name", "Bridges")
    import_("Q1\tP177\tQ11", "Q2\tP177\tQ11", options=options, env={"WIKIGLEAN_TOKEN": TOKEN})
    assert [found.item for found in store.search()] == ["Q1"]
    assert [(run.name, run.pages) for run in store.runs.all()] == [("Bridges", 2)]


def test_status_says_what_ran_and_what_waits(import_, wikiglean, store_path):
    import_(f"Q1\tP177\tQ11\t{SOURCE}", "Q3\tP177\tQ11", "Q2\tP177\tQ11", "nonsense")
    text = wikiglean("status", "--db", store_path).stdout
    assert "bridges.qs: 3 read, 1 skipped, 2 waiting" in text
    assert " 0.0% with an outside source in which the fact was found" in text
    status = json.loads(wikiglean("status", "--db", store_path, "--json").stdout)
    assert status["sources"] == {"checked": 0, "unchecked": 1, "provenance": 1}
    assert (status["outcomes"], status["drops"]) == ({"new": 2}, {"known": 1})
