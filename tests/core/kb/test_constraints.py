import pytest

from core.kb import KnowledgeBase
from core.kb.build import build_index
from core.kb.constraints import Report, Status, check, prefetch
from core.kb.constraints.kinds import KINDS
from core.wikibase import Monolingual, NoValue, Quantity, Reference, SomeValue, Time
from core.wikibase.values import CENTURY
from tests.support.entities import item, prop, snak, statement

TYPES = {kind.name: key for key, kind in KINDS.items()}
INSTANCE, SUBCLASS, EITHER = "Q21503252", "Q21514624", "Q30208840"
MANDATORY, SUGGESTION = "Q21502408", "Q62026391"
METRE, KILOMETRE, YEARS = "Q11573", "Q828224", "Q577"
SOURCE = Reference((snak("P854", "https://example.org"),))
IMPORT = Reference((snak("P143", "Q328"),))
WORLD = (
    item("Q5", "human", P279="Q6"),
    item("Q10", "Ada", P31="Q5", P569=Time.of(1815), P570=Time.of(1852), P1="Q1", P2="Q1"),
    item("Q11", "London", P31="Q515", P571=Time.of(47), P1="taken"),
    item("Q12", "no class"),
)


def constraint(name, **parameters):
    return statement("P2302", TYPES[name], **parameters)


def claim(value, **parts):
    return statement("P1", value, **parts)


@pytest.fixture
def report(make_kb):
    def run(name, parameters, value, **subject):
        subject = item("Q1", "it", **subject)
        kb = make_kb(*WORLD, subject, prop("P1", "thing", P2302=constraint(name, **parameters)))
        return check(kb, subject, value if hasattr(value, "rank") else claim(value))

    return run


LIFESPAN = {"P2306": "P569", "P2313": Quantity.of(0, YEARS), "P2312": Quantity.of(150, YEARS)}
BORN = {"P569": Time.of(1900, 6, 15)}
PAST = {"P2310": Time.of(1850), "P2311": SomeValue()}

# The type, its parameters, the subject, a value that passes and one that does not.
CASES = [
    ("value type", {"P2308": "Q6", "P2309": INSTANCE}, {}, "Q10", "Q11"),
    ("value type", {"P2308": "Q6", "P2309": INSTANCE}, {}, "Q12", "Q5"),
    ("value type", {"P2308": "Q6", "P2309": INSTANCE}, {}, "Q404", "Q11"),
    ("value type", {"P2308": "Q6", "P2309": SUBCLASS}, {}, "Q5", "Q10"),
    ("value type", {"P2308": "Q6", "P2309": EITHER}, {}, "Q5", "Q11"),
    ("single value", {}, {"P1": "Q10"}, "Q10", "Q11"),
    ("single value", {}, {"P1": Time.of(1902)}, Time.of(1902, 5, 4), Time.of(1903)),
    ("single value", {"P4155": "P580"}, {"P1": "Q10"}, claim("Q11", P580=Time.of(9)), "Q11"),
    ("single value", {}, {"P1": claim("Q10", id="a")}, claim("Q11", id="a"), claim("Q11", id="b")),
    ("single best value", {}, {"P1": 5}, claim(7, P585=Time.of(2020)), 7),
    ("single best value", {}, {"P1": claim(5, rank="preferred")}, 7, claim(7, rank="preferred")),
    ("single best value", {}, {"P1": 5}, claim(7, rank="preferred"), 7),
    ("distinct values", {}, {"P1": "own"}, "own", "taken"),
    ("distinct values", {"P4155": "P2"}, {}, claim("taken", P2="Q5"), "taken"),
    ("format", {"P1793": r"tt\d+|nm\d+"}, {}, "nm12", "tt12x"),
    ("format", {"P1793": r"\d+"}, {}, SomeValue(), "12\n"),
    ("format", {"P1793": r"(?<a>\p{Lu})\Q.+\E\h?+"}, {}, "É.+", Monolingual("Éab", "fr")),
    ("one of", {"P2305": ["Q10", NoValue()]}, {}, NoValue(), "Q11"),
    ("none of", {"P2305": "Q10"}, {}, "Q11", "Q10"),
    ("range", {"P2313": 0, "P2312": 10}, {}, 10, 11),
    ("range", {"P2313": 0, "P2312": NoValue()}, {}, 10**9, -1),
    (
        "range",
        {"P2312": Quantity.of(2, KILOMETRE)},
        {},
        Quantity.of(1999, METRE),
        Quantity.of(2001, METRE),
    ),
    ("range", PAST, {}, Time.of(1850, 1, 1), Time.of(1849, 12)),
    ("range", PAST, {}, Time(Time.of(1801).time, CENTURY), Time.of(2999)),
    ("difference within range", LIFESPAN, BORN, Time.of(1900), Time.of(1900, 6, 14)),
    ("difference within range", LIFESPAN, BORN, Time.of(2050), Time.of(2051)),
    ("difference within range", {"P2306": "P2", "P2313": 0}, {"P2": 5}, 5, 4),
    ("allowed units", {"P2305": METRE}, {}, Quantity.of(1, METRE), 1),
    ("allowed units", {"P2305": NoValue()}, {}, 1, Quantity.of(1, METRE)),
    ("integer", {}, {}, Quantity.of("10.0"), Quantity.of("10.5")),
    ("no bounds", {}, {}, 1, Quantity("+1", None, "+0", "+2")),
    ("value requires statement", {"P2306": "P569"}, {}, "Q10", "Q11"),
    ("value requires statement", {"P2306": "P31", "P2305": "Q5"}, {}, "Q10", "Q11"),
    ("required qualifier", {"P2306": "P585"}, {}, claim(1, P585=Time.of(9)), 1),
    ("allowed qualifiers", {"P2306": "P2"}, {}, claim(1, P2=1), claim(1, P2=1, P3=1)),
    ("allowed qualifiers", {"P2306": NoValue()}, {}, 1, claim(1, P2=1)),
    ("inverse", {"P2306": "P2"}, {}, "Q10", "Q11"),
    ("symmetric", {}, {}, "Q10", "Q11"),
    ("contemporary", {}, BORN, "Q11", "Q10"),
    ("citation needed", {}, {}, claim(1, references=[SOURCE]), claim(1, references=[IMPORT])),
    ("property scope", {"P5314": "Q54828449"}, {}, statement("P2", 1, P1=1), 1),
    ("Commons link", {"P2307": "File"}, {}, "A cat.jpg", "File:A cat.jpg"),
    ("Commons link", {"P2307": "Data"}, {}, "Data:A.map", "https://example.org/A.map"),
]
# The type, its parameters, a subject that passes and one that does not.
SUBJECT_CASES = [
    ("subject type", {"P2308": "Q6", "P2309": INSTANCE}, {"P31": "Q5"}, {"P31": "Q515"}),
    ("subject type", {"P2308": "Q6", "P2309": INSTANCE}, {}, {"P31": "Q515"}),
    ("single value", {}, {"P1": claim("Q11", rank="deprecated")}, {"P1": NoValue()}),
    ("multi-value", {}, {"P1": "Q11"}, {}),
    (
        "item requires statement",
        {"P2306": "P2"},
        {"P2": 1},
        {"P2": statement("P2", 1, rank="deprecated")},
    ),
    ("conflicts with", {"P2306": "P2"}, {}, {"P2": 1}),
    ("conflicts with", {"P2306": "P31", "P2305": "Q5"}, {"P31": "Q515"}, {"P31": "Q5"}),
    ("label in language", {"P424": "it"}, {"language": "mul"}, {}),
]


def names(report):
    return [violation.constraint for violation in report.violations]


@pytest.mark.parametrize(("name", "parameters", "subject", "good", "bad"), CASES)
def test_values(report, name, parameters, subject, good, bad):
    assert names(report(name, parameters, good, **subject)) == []
    assert names(report(name, parameters, bad, **subject)) == [name]


@pytest.mark.parametrize(("name", "parameters", "good", "bad"), SUBJECT_CASES)
def test_subjects(report, name, parameters, good, bad):
    assert names(report(name, parameters, "Q10", **good)) == []
    assert names(report(name, parameters, "Q10", **bad)) == [name]


def test_allowed_entity_types(report):
    assert not report("allowed entity types", {"P2305": "Q29934200"}, 1).violations
    assert report("allowed entity types", {"P2305": "Q29934218"}, 1).violations


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("value", ["Q10", "text", 1, Time.of(9), SomeValue()], ids=repr)
def test_a_constraint_with_no_parameters_never_crashes(report, name, value):
    assert set(names(report(name, {}, value))) <= {name}


@pytest.mark.parametrize(
    ("name", "parameters", "status", "blocking"),
    [
        ("none of", {"P2305": "Q10"}, Status.NORMAL, True),
        ("none of", {"P2305": "Q10", "P2316": SUGGESTION}, Status.SUGGESTION, False),
        ("item requires statement", {"P2306": "P2", "P2316": MANDATORY}, Status.MANDATORY, False),
        ("required qualifier", {"P2306": "P2"}, Status.NORMAL, False),
        ("required qualifier", {"P2306": "P2", "P2316": MANDATORY}, Status.MANDATORY, True),
    ],
)
def test_what_blocks(report, name, parameters, status, blocking):
    (violation,) = report(name, parameters, "Q10").violations
    assert (violation.status, violation.blocking) == (status, blocking)


def test_a_clash_names_the_statement(report):
    (violation,) = report("single value", {}, "Q11", P1="Q10").violations
    assert violation.clashes == (claim("Q10"),)
    assert violation.message == "thing (P1) should have one value, and has Ada (Q10)"


@pytest.mark.parametrize(
    ("parameters", "places"),
    [
        ({}, {"main", "qualifier", "reference"}),
        ({"P4680": "Q46466783"}, {"qualifier"}),
        ({"P4680": ["Q46466787", "Q46466805"]}, {"main", "reference"}),
        ({"P4680": "Q29934218"}, set()),
        ({"P2303": "Q1"}, set()),
        ({"rank": "deprecated"}, set()),
    ],
)
def test_scope_and_exceptions(report, parameters, places):
    statements = {
        "main": claim("Q10"),
        "qualifier": statement("P2", 1, P1="Q10"),
        "reference": statement("P2", 1, references=[Reference((snak("P1", "Q10"),))]),
    }
    parameters = {"P2305": "Q10", **parameters}
    broken = {key for key, s in statements.items() if report("none of", parameters, s).violations}
    assert broken == places


def test_no_constraints_means_not_checked(make_kb, report):
    kb = make_kb(prop("P1"))
    assert check(kb, item("Q1"), claim(1)) == Report((), checked=False)
    assert check(kb, item("Q1"), statement("P404", 1)) == Report((), checked=False)
    assert report("integer", {}, 1) == Report((), checked=True)


@pytest.mark.parametrize("pattern", ["(", "(a|aa)+"], ids=["broken", "endless"])
def test_a_pattern_that_cannot_be_run_means_not_checked(report, pattern):
    assert report("format", {"P1793": pattern}, "a" * 80 + "b") == Report((), checked=False)


def test_after_prefetch_a_check_needs_nothing_more(make_kb, monkeypatch):
    takes_people = constraint("value type", P2308="Q6", P2309=INSTANCE)
    kb = make_kb(*WORLD, item("Q6"), item("Q515"), prop("P1", P2302=takes_people))
    prefetch(kb, [("Q12", claim("Q10")), ("Q12", claim("Q11"))])
    monkeypatch.setattr(kb, "_need_entities", pytest.fail)
    assert [names(check(kb, WORLD[3], claim(v))) for v in ("Q10", "Q11")] == [[], ["value type"]]


@pytest.fixture(scope="module")
def real_kb(shared_data, tmp_path_factory):
    path = tmp_path_factory.mktemp("real") / "index.sqlite"
    dumps = ("full-entities.json.bz2", "constrained-properties.json.gz")
    build_index([shared_data / "kb" / name for name in dumps], path, workers=1)
    with KnowledgeBase.open(path) as kb:
        yield kb


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        (statement("P1971", 3), []),
        (statement("P1971", Quantity.of("2.5")), ["integer"]),
        (statement("P1971", 21), ["range"]),
        (statement("P1971", Quantity.of(2, METRE)), ["allowed units"]),
        (statement("P1971", 2, P17="Q30"), ["allowed qualifiers"]),
        (statement("P21", "Q5"), ["one of"]),
        (statement("P31", "Q6581072"), ["none of"]),
        (statement("P345", "nm12"), ["format"]),
        (statement("P18", "Portrait.JPG"), []),
        (statement("P18", "No free image.png"), ["format"]),
        (statement("P2044", Quantity.of(12, METRE)), []),
        (statement("P85", SomeValue()), ["subject type"]),
    ],
)
def test_real_constraints(real_kb, added, expected):
    person = item("Q1", P31=["Q5", "Q215627"])
    found = check(real_kb, person, added)
    assert found.checked
    assert [
        violation.constraint for violation in found.violations if violation.blocking
    ] == expected


def test_a_real_identifier_has_one_holder(real_kb):
    adams = real_kb.entity("Q42")
    (saved,) = adams.statements["P345"]
    assert "distinct values" not in names(check(real_kb, adams, saved))
    assert "distinct values" in names(check(real_kb, item("Q1"), statement("P345", saved.value)))
