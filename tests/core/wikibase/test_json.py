import json

import pytest
from hypothesis import given

from core.compression import open_compressed
from core.wikibase import Coordinate, EntityId, Quantity
from core.wikibase.json import (
    entity_from_json,
    entity_to_json,
    statement_from_json,
    statement_to_json,
    value_from_json,
)
from tests.support import wikibase_strategies as some
from tests.support.entities import statement


@given(some.items)
def test_an_entity_survives_json(entity):
    assert entity_from_json(json.loads(json.dumps(entity_to_json(entity)))) == entity


def modernise(node):
    """Old dumps give an entity value by number alone."""
    if "numeric-id" in node and "id" not in node:
        node["id"] = {"item": "Q", "property": "P"}[node["entity-type"]] + str(node["numeric-id"])
    if node.get("sitelinks") == []:
        node["sitelinks"] = {}
    return node


def test_every_real_entity_comes_back_as_it_was(shared_data):
    with open_compressed(shared_data / "kb" / "full-entities.json.bz2") as dump:
        lines = [line.rstrip(b",\n") for line in dump][1:-1]
    assert len(lines) == 1722
    for line in lines:
        written = entity_to_json(entity_from_json(json.loads(line)))
        assert written == json.loads(line, object_hook=modernise)


def test_qualifiers_follow_their_stated_order():
    data = statement_to_json(statement("P1", "Q1", P2="a", P3="b"))
    data["qualifiers-order"] = ["P3", "P2"]
    assert [snak.property for snak in statement_from_json(data).qualifiers] == ["P3", "P2"]


def test_php_empty_maps_are_empty():
    empty = dict.fromkeys(["labels", "descriptions", "aliases", "claims", "sitelinks"], ())
    assert entity_from_json({"id": "Q1", **empty}) == entity_from_json({"id": "Q1"})


@pytest.mark.parametrize(
    ("kind", "body", "expected"),
    [
        ("wikibase-entityid", {"entity-type": "property", "numeric-id": 7}, EntityId("P7")),
        ("quantity", {"amount": "+1", "unit": "https://wiki.test/entity/Q3"}, Quantity("+1", "Q3")),
        ("globecoordinate", {"latitude": 1, "longitude": 2, "globe": None}, Coordinate(1, 2)),
    ],
)
def test_old_and_foreign_values(kind, body, expected):
    assert value_from_json({"type": kind, "value": body}) == expected


@pytest.mark.parametrize(
    ("mainsnak", "cause"),
    [
        ({"snaktype": "value"}, "property"),
        ({"snaktype": "value", "property": "P1"}, "no datavalue"),
        ({"snaktype": "value", "property": "P1", "datavalue": {"type": "colour"}}, "colour"),
    ],
)
def test_the_wrong_shape_is_a_value_error(mainsnak, cause):
    with pytest.raises(ValueError, match=cause):
        statement_from_json({"mainsnak": mainsnak})
