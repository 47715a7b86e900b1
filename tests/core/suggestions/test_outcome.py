import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from core.suggestions.conventions.changing import ends_before_it_starts
from core.suggestions.model import Outcome, Reason, Refusal
from core.suggestions.outcome import added_qualifiers, compare, recheck
from core.wikibase import Quantity, Time
from tests.support.entities import item, statement
from tests.support.suggestions import PROVENANCE, suggestion, web_reference

NEW, REFERENCE, REFINES, CONFLICTS = Outcome
METRE, FOOT = "Q11573", "Q3710"
Y = Time.of


def operator(**fields):
    return statement("P137", "Q2", **fields)


def award(**qualifiers):
    return statement("P166", "Q2", **qualifiers)


def height(amount, unit=METRE):
    return statement("P2048", Quantity.of(amount, unit))


def population(amount, year):
    return statement("P1082", amount, P585=Y(year))


CASES = {
    "nothing there": (operator(), [], NEW),
    "another value of many": (operator(), [statement("P137", "Q3")], NEW),
    "the same": (operator(), [operator()], REFERENCE),
    "the item says more": (operator(), [operator(P580=Y(1988))], REFERENCE),
    "one more qualifier": (operator(P580=Y(1988)), [operator()], REFINES),
    "an end for a start": (operator(P580=Y(1), P582=Y(9)), [operator(P580=Y(1))], REFINES),
    "another period": (
        operator(P580=Y(1930), P582=Y(1940)),
        [operator(P580=Y(1900), P582=Y(1910))],
        NEW,
    ),
    "the next term": (operator(P580=Y(5), P582=Y(9)), [operator(P580=Y(1), P582=Y(5))], NEW),
    "another start": (operator(P580=Y(2), P582=Y(9)), [operator(P580=Y(1), P582=Y(9))], CONFLICTS),
    "an open period": (operator(P580=Y(1990)), [operator(P580=Y(1991))], CONFLICTS),
    "an end after a start": (operator(P582=Y(1995)), [operator(P580=Y(1990))], Reason.UNSURE),
    "deprecated": (operator(P580=Y(1988)), [operator(rank="deprecated")], Reason.DEPRECATED),
    "a year spelt as 1 January": (
        statement("P571", Y(1902)),
        [statement("P571", Time("+1902-01-01T00:00:00Z", 9))],
        REFERENCE,
    ),
    "a finer date": (statement("P571", Y(1902, 5, 4)), [statement("P571", Y(1902))], REFINES),
    "a vaguer date": (statement("P571", Y(1902)), [statement("P571", Y(1902, 5))], Reason.VAGUER),
    "another date": (statement("P571", Y(1902)), [statement("P571", Y(1903))], CONFLICTS),
    "a deprecated rival": (height(40), [replace(height(50), rank="deprecated")], NEW),
    "in another unit": (height(131, FOOT), [height(40)], Reason.VAGUER),
    "the same amount of another unit": (height(40, FOOT), [height(40)], CONFLICTS),
    "another census": (population(500, 2010), [population(400, 2000)], NEW),
    "the same census": (population(500, 2010), [population(400, 2010)], CONFLICTS),
    "an undated population": (population(500, 2010), [statement("P1082", 400)], NEW),
    "a party seen again": (
        statement("P102", "Q2", P585=Y(1996)),
        [statement("P102", "Q2", P580=Y(1980))],
        REFERENCE,
    ),
    "an award by its work": (
        award(P585=Y(1997), P1686="Q7"),
        [award(P585=Y(1998), P1686="Q7")],
        REFERENCE,
    ),
    "an award by its ceremony": (
        award(P585=Y(1997), P805="Q8", P1686="Q7"),
        [award(P585=Y(1998), P805="Q8")],
        REFINES,
    ),
    "an award by either year": (award(P585=Y(1997)), [award(P585=Y(1998))], REFERENCE),
    "an award for another work": (award(P1686="Q7"), [award(P1686="Q6")], NEW),
    "an award years later": (award(P585=Y(1997)), [award(P585=Y(1990))], NEW),
    "an award, perhaps that one": (award(P1686="Q7"), [award(P805="Q8")], Reason.UNSURE),
    "one of two": (operator(P1545="1"), [operator(P580=Y(1)), operator(P580=Y(9))], Reason.UNSURE),
}


@pytest.mark.parametrize(("ours", "present", "expected"), CASES.values(), ids=CASES)
def test_outcome(ours, present, expected):
    found = compare(item("Q1", **{ours.property: present}), ours)
    assert (found.reason if isinstance(found, Refusal) else found.outcome) == expected


def test_an_award_keeps_the_year_that_the_item_gives():
    ours, theirs = award(P585=Y(1997), P805="Q8", P1686="Q7"), award(P585=Y(1998), P805="Q8")
    assert [snak.property for snak in added_qualifiers(ours, theirs)] == ["P1686"]


@pytest.mark.parametrize(
    ("reference", "offered"),
    [
        (web_reference("https://example.org/a", 2027), False),
        (web_reference("http://www.example.org/a/#top"), False),
        (PROVENANCE, False),
        (web_reference("https://example.org/b"), True),
    ],
)
def test_a_known_statement_is_offered_only_with_a_new_outside_source(reference, offered):
    live = item("Q1", P137=operator(references=[web_reference("https://example.org/a", 2020)]))
    found = recheck(suggestion("Q1", operator(), reference), live)
    assert found.outcome is REFERENCE if offered else found.reason is Reason.KNOWN


years = st.integers(1990, 1994).map(Y)
works = {"P1686": st.sampled_from(["Q6", "Q7"])}
qualifiers = st.one_of(
    st.fixed_dictionaries({}, optional={"P580": years, "P582": years} | works),
    st.fixed_dictionaries({"P585": years}, optional=works),
)


@given(st.sampled_from(["P137", "P166", "P54"]), qualifiers, st.lists(qualifiers, max_size=3))
def test_what_was_accepted_is_not_offered_again(property_id, ours, theirs):
    ours = statement(property_id, "Q2", **ours)
    assume(not ends_before_it_starts(ours))
    present = [statement(property_id, "Q2", **each) for each in theirs]
    found = compare(item("Q1", **{property_id: present}), ours)
    saved = ours
    if not isinstance(found, Refusal) and found.outcome is REFINES:
        present.remove(old := found.existing)
        saved = replace(old, qualifiers=(*old.qualifiers, *added_qualifiers(ours, old)))
    assert compare(item("Q1", **{property_id: [*present, saved]}), ours).outcome is REFERENCE
