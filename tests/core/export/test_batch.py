import io

import pytest

from core.export import Report, export
from core.suggestions.model import Outcome
from core.suggestions.store import Filters
from core.wikibase import EntityId, Quantity, Snak, Statement, Time
from tests.support.suggestions import save, suggestion, web_reference

OWNER = Statement("P127", EntityId("Q2"))
SOURCE = web_reference("https://example.org/a")
CITED = '\tS854\t"https://example.org/a"\tS813\t+2026-01-02T00:00:00Z/11'
FROM_1900 = "\tP580\t+1900-00-00T00:00:00Z/9"


def owned(*years, **fields):
    dates = zip(["P580", "P582"], years, strict=False)
    qualifiers = tuple(Snak(key, Time.of(year)) for key, year in dates)
    return Statement("P127", EntityId("Q2"), qualifiers=qualifiers, **fields)


def exported(store, *suggestions, **conditions):
    save(store, *suggestions)
    out, report = io.StringIO(), Report()
    export(store, Filters(**conditions), "qs", out, report)
    return out.getvalue().splitlines(), report


def test_two_sources_give_two_lines(store):
    other = web_reference("https://example.net/b")
    lines, report = exported(store, suggestion("Q1", OWNER, SOURCE, other))
    assert lines == [f"Q1\tP127\tQ2{CITED}", f"Q1\tP127\tQ2{CITED}".replace("org/a", "net/b")]
    assert (report.written, report.unreviewed, report.unsourced) == (1, 1, 0)


@pytest.mark.parametrize(
    "statements",
    [
        [owned(1900, 1910), owned(1930, 1940)],
        [Statement("P2048", Quantity.of(5, unit)) for unit in ("Q11573", "Q3710")],
    ],
)
def test_suggestions_that_would_merge_are_held_back(store, statements):
    lines, report = exported(store, *(suggestion("Q1", each) for each in statements))
    assert lines == []
    assert report.held_back == {
        "QuickStatements would merge it with another suggestion of the same value": 2
    }


def test_suggestions_that_contradict_each_other_are_held_back(store):
    founded = [suggestion("Q1", Statement("P571", Time.of(year))) for year in (1994, 1996)]
    lines, report = exported(store, *founded)
    assert not lines
    assert report.held_back.total() == 2


def test_one_value_on_two_items_does_not_merge(store):
    lines, _ = exported(store, suggestion("Q1", owned(1900)), suggestion("Q5", owned(1930)))
    assert len(lines) == 2


def test_of_two_that_agree_the_fuller_one_goes(store):
    lines, report = exported(store, suggestion("Q1", OWNER), suggestion("Q1", owned(1900)))
    assert lines == [f"Q1\tP127\tQ2{FROM_1900}\tS143\tQ328"]
    assert report.held_back == {"another suggestion says the same and more": 1}


def test_a_suggestion_does_not_merge_into_an_earlier_batch(store):
    first, _ = exported(store, suggestion("Q1", owned(1900), SOURCE, confidence=0.8))
    assert exported(store)[0] == first
    lines, report = exported(store, suggestion("Q1", owned(1930)), min_confidence=0.9)
    assert (lines, report.held_back.total()) == ([], 1)


def test_a_reference_copies_the_present_value_and_repeats_no_qualifier(store):
    qualifiers = (Snak("P459", EntityId("Q9")),)
    ours = Statement("P571", Time.of(1902), qualifiers=qualifiers)
    theirs = Statement("P571", Time("+1902-01-01T00:00:00Z", 9), qualifiers=qualifiers)
    lines, _ = exported(
        store, suggestion("Q1", ours, SOURCE, outcome=Outcome.REFERENCE, existing=theirs)
    )
    assert lines == [f"Q1\tP571\t+1902-01-01T00:00:00Z/9{CITED}"]


def test_a_refinement_adds_only_what_is_missing(store):
    present = owned(1900, references=(web_reference("https://example.org/a", 2020),))
    lines, _ = exported(
        store,
        suggestion("Q1", owned(1900, 1910), SOURCE, outcome=Outcome.REFINES, existing=present),
    )
    assert lines == ["Q1\tP127\tQ2\tP582\t+1910-00-00T00:00:00Z/9"]


@pytest.mark.parametrize(
    ("statement", "outcome", "existing", "reason"),
    [
        (owned(1930), Outcome.NEW, owned(1900, 1910), "merge it into another statement"),
        (OWNER, Outcome.REFERENCE, OWNER, "no outside source"),
        (
            Statement("P571", Time.of(1902, 5, 4)),
            Outcome.REFINES,
            Statement("P571", Time.of(1902)),
            "beside the present one",
        ),
    ],
)
def test_what_would_harm_the_item_is_held_back(store, statement, outcome, existing, reason):
    lines, report = exported(store, suggestion("Q1", statement, outcome=outcome, existing=existing))
    (given,) = report.held_back
    assert lines == []
    assert reason in given


def test_a_reference_is_not_left_to_find_one_of_two_terms(store):
    fields = {"outcome": Outcome.REFERENCE, "existing": owned(1900), "value_repeats": True}
    lines, report = exported(store, suggestion("Q1", owned(1900), SOURCE, **fields))
    assert (lines, report.held_back.total()) == ([], 1)


def test_what_is_exported_is_remembered(store):
    safe, unsafe = suggestion("Q1", OWNER), suggestion("Q5", OWNER, existing=owned(1900))
    exported(store, safe, unsafe)
    assert list(store.exports.awaited()) == [safe.id]
