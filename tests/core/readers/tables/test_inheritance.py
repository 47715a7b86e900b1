"""When an editor's word on one table holds for another."""

import pytest
from msgspec.structs import replace

from core.documents import from_wikitext
from core.documents.model import Page
from core.readers.tables.confirmed.inheritance import authority
from core.readers.tables.confirmed.likeness import title_family
from core.suggestions.mappings import (
    Confirmation,
    Likeness,
    Original,
    Rule,
    TableMapping,
    pack,
    unpack,
)

TABLE = Likeness("a", "family", "Prize of 1990", "Winners", ("agent", "place"))
COLUMNS, OF_PAGE, OF_ITEM = Rule(0, "P19", 1), Rule(0, "P166", "page"), Rule(0, "P39", "Q7")
WORD = Confirmation(TABLE, TableMapping((COLUMNS, OF_PAGE, OF_ITEM)), "Editor")


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({}, [COLUMNS, OF_PAGE, OF_ITEM]),
        ({"id": "b", "page": "Prize of 1991"}, [COLUMNS, OF_PAGE]),
        ({"id": "b", "section": "Runners-up"}, [COLUMNS]),
        ({"id": "b", "kinds": ("agent", "")}, [COLUMNS, OF_PAGE]),
        ({"id": "b", "kinds": ("work", "place")}, None),
        ({"id": "b", "page": "Prize of 1991", "section": "Jury"}, None),
    ],
)
def test_a_sibling_takes_only_what_is_safe(changes, rules):
    found = authority(replace(TABLE, **changes), [WORD])
    assert (found and found.rules()) == rules


def test_the_nearest_siblings_count_and_must_agree():
    other = Confirmation(replace(TABLE, id="b", page="Prize of 1991"), TableMapping(), "Other")
    assert authority(replace(TABLE, id="c"), [other, WORD]).confirmation == WORD
    assert authority(replace(TABLE, id="c", page="Prize of 1992"), [other, WORD]) is None


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("1998 NBA draft", "1999 NBA draft", True),
        ("1998 NBA draft", "1998 NFL draft", False),
        ("71st Academy Awards", "72nd Academy Awards", True),
        ("List of mayors of Leeds", "List of mayors of New York City", True),
        ("List of mayors of Leeds", "List of bishops of Leeds", False),
        ("Famous bridges", "Famous tunnels", False),
    ],
)
def test_families_of_pages(one, other, alike):
    assert (title_family(one) == title_family(other)) == alike


def test_a_kept_table_still_knows_its_spanning_cells():
    text = '{| class="wikitable"\n! A !! B !! C\n|-\n| 1 || colspan=2 | No\n|-\n| 2 || x || x\n|}'
    original = Original(Page("P"), from_wikitext(text, Page("P")).tables[0], 0.8)
    kept = unpack(pack(original))
    assert kept == original
    assert [row.cells[1] is row.cells[2] for row in kept.table.rows] == [True, False]
