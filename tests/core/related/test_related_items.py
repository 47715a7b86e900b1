"""Which statements connect items, and how they are put into words."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.related.explanations import state
from core.related.facts import Fact, public_facts
from core.related.graph import Connection, Graph, Way
from core.related.items import related_items
from core.wikibase import NoValue, Time
from tests.support.entities import item, prop, statement
from tests.support.painters import ANN, BEN, CORA, ENTITIES, EVE, FINN, TOWN, person


def reasons(kb, source, language="en"):
    found = related_items(kb, kb.entity(source), ENTITIES[8:], language, 10)
    return {each.item.id: each.reason for each in found}


def test_a_statement_comes_before_a_rare_value_and_being_human_counts_for_nothing(make_kb):
    assert list(reasons(make_kb(*ENTITIES), ANN).items()) == [
        (BEN, "Ann Abbot was married to Ben Birch."),
        (CORA, "Ann Abbot was awarded Golden Brush, and Cora Cole was awarded Golden Brush too."),
    ]


def test_a_statement_is_followed_backwards_and_told_as_it_stands(make_kb):
    assert reasons(make_kb(*ENTITIES), BEN)[ANN] == "Ann Abbot was married to Ben Birch."


@pytest.mark.parametrize("source", [EVE, FINN, TOWN])
def test_private_details_of_living_people_connect_nothing(make_kb, source):
    assert reasons(make_kb(*ENTITIES), source) == {}


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("de", "Ann Abbot – spouse (früher): Ben Birch."),
        ("sv", "Ann Abbot – spouse (in the past): Ben Birch."),
    ],
)
def test_other_languages_get_no_english_grammar(make_kb, language, expected):
    assert reasons(make_kb(*ENTITIES), ANN, language)[BEN] == expected


def test_what_has_no_label_is_not_told(make_kb):
    assert BEN not in reasons(make_kb(*(each for each in ENTITIES if each.id != "P26")), ANN)


ENDED = {"P582": Time.of(1990)}


@pytest.mark.parametrize(
    ("key", "statements", "expected"),
    [
        ("P127", [("Q2", {"rank": "deprecated"})], []),
        ("P127", [("Q2", {"P1310": "Q9"})], []),
        ("P127", [("Q2", ENDED)], [("Q2", True)]),
        ("P127", [("Q2", {"P582": NoValue()})], [("Q2", False)]),
        ("P127", [("Q2", {}), ("Q3", {"rank": "preferred"})], [("Q3", False)]),
        ("P127", [("Q2", {}), ("Q3", {})], [("Q2", True), ("Q3", True)]),
        ("P36", [("Q2", {}), ("Q3", {})], []),
        ("P36", [("Q2", ENDED), ("Q3", {})], [("Q2", True), ("Q3", False)]),
        ("P1889", [("Q2", {})], []),
        ("P999", [("Q2", {})], []),
    ],
)
def test_only_what_holds_or_once_held_is_a_fact(make_kb, key, statements, expected):
    made = [statement(key, value, **more) for value, more in statements]
    subject = (
        person("Q1", "A", alive=True, P999=made) if key == "P999" else item("Q1", **{key: made})
    )
    kb = make_kb(prop("P999", "marked as private", P8274="Q44601380"))
    assert [(each.value, each.past) for each in public_facts(kb, [subject])["Q1"]] == expected


@pytest.mark.parametrize(
    ("label", "fields", "expected"),
    [
        ("architect", {}, "A's architect is B."),
        ("architect", {"alone": False, "past": True}, "A had B as an architect."),
        ("member of", {"past": True}, "A was a member of B."),
        ("named after", {}, "A is named after B."),
        ("located in time zone", {}, "A is located in time zone B."),
        ("crosses", {}, "A crosses B."),
        ("replaces", {"past": True}, "A replaces B (in the past)."),
        ("{0} [a|b]", {}, "A's {0} [a|b] is B."),
    ],
)
def test_a_clause_is_made_from_the_label(label, fields, expected):
    connection = Connection(1, Way.STATEMENT, "Q1", "Q2", (Fact("Q1", "P9", "Q2", **fields),))
    assert state(connection, {"Q1": "A", "P9": label, "Q2": "B"}, "en") == expected


@pytest.mark.parametrize(("others", "way"), [(200, Way.SHARED_PROPERTY), (5, None)])
def test_having_the_same_property_connects_only_where_it_is_rare(others, way):
    facts = {"Q1": [Fact("Q1", "P9", "Q8")], "Q2": [Fact("Q2", "P9", "Q9")]}
    found = Graph(facts | {f"Q{100 + n}": [] for n in range(others)}).connection("Q1", "Q2")
    assert (found and found.way) == way


ITEMS = [f"Q{number}" for number in range(1, 7)]
FACTS = st.builds(Fact, *map(st.sampled_from, (ITEMS, ["P1", "P17"], [*ITEMS, "Q9"])))


@given(st.lists(FACTS, max_size=15))
def test_ranking_and_explaining_agree(facts):
    graph = Graph(
        {key: [each for each in facts if each.subject == key != each.value] for key in ITEMS}
    )
    found = [graph.connection("Q1", target) for target in ITEMS]
    spread = graph.spread(np.eye(len(ITEMS), dtype=np.float32)[0])
    assert spread == pytest.approx([each.strength if each else 0 for each in found])
    assert all(fact in facts for each in found if each for fact in each.facts)
