import pytest

from core.readers.tables.description import Column
from core.readers.tables.matches import find_matches
from core.readers.tables.plain import describe_plainly
from core.wikibase import Coordinate, Quantity, Time
from tests.support.entities import item, prop, statement
from tests.support.tables import linked, said, wikitable

ROWS = range(4)
METRE = "Q11573"
PROPERTIES = [
    prop("P131", P31="Q18647515", P1647="P276"),
    prop("P276"),
    prop("P36", P1696="P1376"),
    prop("P1376", P1696="P36"),
]


def world(make_kb, first=lambda n: {}, second=lambda n: {}, *others):
    """Items Q10.. titled A0.., and Q20.. titled B0.., with the given statements."""
    return make_kb(
        *(item(f"Q1{n}", enwiki=f"A{n}", **first(n)) for n in ROWS),
        *(item(f"Q2{n}", enwiki=f"B{n}", **second(n)) for n in ROWS),
        item("Q9", enwiki="Page"),
        *PROPERTIES,
        *others,
    )


def pairs(kb):
    return linked(kb, wikitable("A | B", *(f"[[A{n}]] | [[B{n}]]" for n in ROWS)))


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        (lambda n: {"P57": f"Q2{n}"}, ["0 P57 1"]),
        (lambda n: {"P57": f"Q2{n}"} if n else {}, ["0 P57 1"]),
        (lambda n: {"P57": f"Q2{n}"} if n == 0 else {}, []),
        (lambda n: {"P57": "Q20" if n == 0 else f"Q3{n}"}, []),
        (lambda n: {"P57": statement("P57", f"Q2{n}", rank="deprecated")}, []),
        (lambda n: {"P276": f"Q2{n}", "P131": f"Q2{n}"}, ["0 P131 1"]),
        (lambda n: {"P58": f"Q2{n}", "P57": f"Q2{n}"}, ["0 P57 1"]),
        (lambda n: {"P166": statement("P166", "Q9", P1686=f"Q2{n}")}, ["0 P166 Q9 P1686 1"]),
        (lambda n: {"P39": statement("P39", "Q7", P768=f"Q2{n}")}, ["0 P39 Q7 P768 1"]),
        (lambda n: {"P27": "Q7"}, []),
    ],
    ids=[
        "all",
        "most",
        "one",
        "contradicted",
        "deprecated",
        "finer",
        "tie",
        "context",
        "outside",
        "merely-shared",
    ],
)
def test_relations(make_kb, first, expected):
    kb = world(make_kb, first)
    assert said(describe_plainly(pairs(kb), kb)) == expected


def test_support_is_counted(make_kb):
    kb = world(make_kb, lambda n: {"P57": f"Q2{n}" if n else "Q7"})
    (pattern,) = describe_plainly(pairs(kb), kb).patterns
    assert (pattern.agreeing, pattern.differing) == (3, 1)


def test_a_path_may_pass_through_a_shared_item(make_kb):
    between = item("Q7", P527=[f"Q2{n}" for n in ROWS])
    kb = world(make_kb, lambda n: {"P463": "Q7"}, lambda n: {}, between)
    assert said(describe_plainly(pairs(kb), kb)) == ["0 P463 Q7", "Q7 P527 1"]


def test_transitive_properties_are_followed(make_kb):
    between = [item(f"Q3{n}", P131=f"Q2{n}") for n in ROWS]
    kb = world(make_kb, lambda n: {"P131": f"Q3{n}"}, lambda n: {}, *between)
    assert said(describe_plainly(pairs(kb), kb)) == ["0 P131 1"]


def test_a_relation_and_its_inverse_are_one_relation(make_kb):
    kb = world(
        make_kb,
        lambda n: {"P36": f"Q2{n}"} if n < 2 else {},
        lambda n: {"P1376": f"Q1{n}"} if n > 1 else {},
    )
    (pattern,) = describe_plainly(pairs(kb), kb).patterns
    assert (pattern.property, pattern.agreeing) == ("P36", 4)


def test_a_column_has_its_commonest_class(make_kb):
    kb = world(make_kb, lambda n: {"P31": "Q5" if n else "Q6"})
    assert describe_plainly(pairs(kb), kb).types == {0: "Q5"}


@pytest.mark.parametrize(
    ("known", "cell", "matches"),
    [
        (Quantity.of(1000), "1,040", True),
        (Quantity.of(1000), "1,100", False),
        (Quantity.of(-20), "−20", True),
        (Quantity.of(100, METRE), "328 ft", True),
        (Quantity.of(100, METRE), "100 ft", False),
        (Quantity.of(100, METRE), "100 kg", False),
        (Time.of(1902, 5, 4), "1902", True),
        (Time.of(1902, 5, 4), "5 May 1902", False),
        (Time.of(1905), "1902–1905", True),
        (Coordinate(51.5, -0.12, 0.01), "51.5°N 0.12°W", True),
        ("LHR", "LHR", True),
        ("LHR", "LGW", False),
    ],
)
def test_literals_match_loosely(make_kb, known, cell, matches):
    kb = make_kb(item("Q1", enwiki="A", P1=known))
    table = linked(kb, wikitable("A | B", f"[[A]] | {cell}"))
    found = find_matches(table.rows, [], table.entities, kb)
    assert found.agreeing((Column(0), "P1", Column(1))) == ({0} if matches else set())
