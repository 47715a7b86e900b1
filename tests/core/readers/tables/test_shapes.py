import pytest

from core.readers.tables.shapes import is_relation, reshape
from tests.support.tables import document, wikitable


def first(*lines):
    return document(wikitable(*lines)).tables[0]


def lines(table):
    rows = (table.header, *(row.cells for row in table.rows))
    return [" | ".join(cell.text for cell in row) for row in rows]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            [
                "Ship | [[A]] | [[B]] | [[C]]",
                "Built | 1901 | 1902 | 1903",
                "Yard | [[X]] | [[Y]] | [[Z]]",
                "Fate | Sunk | Sold | Lost",
            ],
            [
                "Ship | Built | Yard | Fate",
                "A | 1901 | X | Sunk",
                "B | 1902 | Y | Sold",
                "C | 1903 | Z | Lost",
            ],
        ),
        (
            ["Year | Winner | Year | Winner", "1901 | A | 1903 | C", "1902 | B |  | "],
            ["Year | Winner", "1901 | A", "1902 | B", "1903 | C"],
        ),
        (
            ["No. | Name |  | No. | Name", "1 | A |  | 2 | B"],
            ["No. | Name", "1 | A", "2 | B"],
        ),
        (
            ["Town | Area", "![[Kent]]", "A | 1", "![[Essex]]", "B | 2"],
            ["Town | Area | §", "A | 1 | Kent", "B | 2 | Essex"],
        ),
    ],
    ids=["on its side", "wrapped", "wrapped with a gap", "sections"],
)
def test_tables_become_one_record_a_row(written, expected):
    assert lines(reshape(first(*written))) == expected


@pytest.mark.parametrize(
    "written",
    [
        ["Town | 1990 | 2000 | 2010", "[[A]] | 1 | 2 | 3", "[[B]] | 4 | 5 | 6"],
        ["Film | Year | Director", "[[A]] | 1990 | [[X]]", "[[B]] | 1991 | [[Y]]"],
        ["Batter | Country | Bowler | Country", "A | X | B | Y"],
        ["Score | Score | Score | Score", "1 | 2 | 3 | 4"],
    ],
)
def test_ordinary_tables_are_left_alone(written):
    table = first(*written)
    assert reshape(table) == table
    assert is_relation(table)


@pytest.mark.parametrize(
    "written",
    [
        [
            "Home | [[Aa|A]] | [[Bb|B]] | [[Cc|C]]",
            "[[Aa]] | — | 1–0 | 2–2",
            "[[Bb]] | 0–3 | — | 1–1",
            "[[Cc]] | 4–0 | 0–0 | —",
        ],
        ["Semi-final | Final | Winner", "[[A]] |  | ", " | [[A]] | ", "[[B]] |  | ", " |  | [[A]]"],
        [
            "M | T | W | T | F | S | S",
            *(" | ".join(str(7 * week + day + 1) for day in range(7)) for week in range(4)),
        ],
    ],
    ids=["cross table", "bracket", "calendar"],
)
def test_what_is_no_relation(written):
    assert not is_relation(first(*written))
