import re

import pytest
import requests
from msgspec.structs import replace

from core.suggestions.model import Outcome
from core.wikibase import Time
from gadget_api.app import create_app
from tests.support.api_client import description
from tests.support.entities import statement
from tests.support.review import bridge, checked, read_at
from tests.support.suggestions import PROVENANCE, save, suggestion, web_reference

SOURCE = web_reference("https://www.example.org/a")


@pytest.fixture
def stocked(store):
    """Q1 to Q5, in the order of review."""
    unchecked = bridge(3, web_reference("https://example.net/b"), confidence=1)
    save(store, bridge(5, confidence=0.8), checked(bridge(2, SOURCE, confidence=0.85)), unchecked)
    founded = suggestion("Q4", statement("P571", Time.of(1894)), outcome=Outcome.REFINES)
    prose = read_at(founded, reader="prose", page="Tower Bridge", group="History")
    save(store, prose, checked(bridge(1, SOURCE, confidence=0.9)))


def test_the_description_has_exactly_the_routes(api):
    app = create_app(api.server.settings, "offline")
    routes = {
        (re.sub("<.+?>", "*", rule.rule.removeprefix("/api/v1")), method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/") and not rule.rule.endswith(".yaml")
    }
    paths = description().spec.read_value()["paths"]
    assert routes == {(re.sub("{.+?}", "*", path), verb) for path in paths for verb in paths[path]}
    assert requests.get(f"{api.server.api}/openapi.yaml").text.startswith("openapi: 3.1")
    assert api.get("health")["version"]
    assert api.get("session")["user"] == "local"


def test_a_card_has_the_statement_in_words_and_its_evidence(api, store):
    dated = statement("P177", "Q11", P580=Time.of(1894, 6, 30))
    found = replace(checked(bridge(1, PROVENANCE, SOURCE)), statement=dated)
    save(store, read_at(found, passage="🌉 over the Thames.", marks=((11, 17),)))
    [card] = api.get("items/Q1/suggestions", lang="de")["suggestions"]
    assert card == api.get(f"suggestions/{found.id}", lang="de")
    assert card["item"] == {"id": "Q1", "label": "Bridge 1"}
    assert card["statement"]["value"] == {"text": "Thames", "id": "Q11", "url": None}
    assert card["statement"]["qualifiers"][0]["value"]["text"] == "30. Juni 1894"
    first, second = card["references"]
    assert (first["kind"], first["source"]) == ("checked", "example.org")
    assert (second["kind"], second["source"]) == ("provenance", "enwiki")
    assert [piece["text"] for piece in first["evidence"]["passage"] if piece["marked"]] == [
        "Thames"
    ]


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", " https://example.org", "data:text/html,x", "//example.org"]
)
def test_only_web_addresses_become_links(api, store, url):
    save(store, read_at(bridge(1, web_reference(url), value=url), url=url))
    [card] = api.get("items/Q1/suggestions")["suggestions"]
    [reference] = card["references"]
    links = card["statement"]["value"]["url"], reference["url"], reference["evidence"]["url"]
    assert links == (None, None, None)


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ({}, "12345"),
        ({"item": "Q3"}, "3"),
        ({"item": "Q3", "state": "rejected"}, ""),
        ({"run": 1}, "235"),
        ({"page": "Tower Bridge"}, "4"),
        ({"page": "List of bridges", "group": "table 1"}, "1235"),
        ({"page": "List of bridges", "group": "History"}, ""),
        ({"page": "' OR 1 --"}, ""),
        ({"property": "p571"}, "4"),
        ({"source": "example.org"}, "12"),
        ({"source": "enwiki", "reader": "tables"}, "5"),
        ({"outcome": "refines"}, "4"),
        ({"sourced": "true"}, "12"),
        ({"min_confidence": 0.9}, "134"),
        ({"state": "approved"}, ""),
    ],
)
def test_search_and_next_item_follow_the_filters(api, stocked, query, numbers):
    items = [f"Q{number}" for number in numbers]
    assert api.items(**query) == items
    first = api.get("next", **query)["item"]
    assert ([first["id"]] if first else []) == items[:1]


def test_paging_misses_nothing_while_others_decide(api, stocked):
    first = api.get("suggestions", limit=2)
    api.decide(bridge(1), "reject")
    second = api.get("suggestions", limit=2, after=first["next"])
    assert [card["item"]["id"] for card in second["suggestions"]] == ["Q3", "Q4"]
    last = api.get("suggestions", limit=1, after=second["next"])
    assert (len(last["suggestions"]), last["next"]) == (1, None)


def test_next_item_leaves_out_those_skipped(api, stocked):
    assert api.get("next", skip="Q1,Q2")["item"] == {"id": "Q3", "label": "Bridge 3"}
    assert api.get("next", skip="Q1,Q2", sourced="true")["item"] is None


@pytest.mark.parametrize(
    "query",
    [
        {"limit": 201},
        {"limit": 0},
        {"state": "lost"},
        {"run": 10**30},
        {"after": "9" * 30 + "-1"},
        {"min_confidence": "nan"},
        {"group": "table 1"},
        {"lang": "../en"},
    ],
)
def test_a_bad_query_is_refused(api, query):
    assert api.get("suggestions", 400, **query)["code"] == "bad-request"


def test_facets_count_what_is_pending(api, stocked):
    api.decide(bridge(5), "approve")
    facets = api.get("facets", page="Tower Bridge")
    assert facets["property"][0] == {"value": "P177", "label": "crosses", "count": 3}
    assert facets["group"] == [{"value": "History", "label": "History", "count": 1}]
    assert [(run["label"], run["count"]) for run in facets["run"]] == [("test", 2), ("test", 2)]


def test_statistics_count_the_decisions_that_stand(api, stocked):
    api.decide(bridge(1), "approve")
    api.decide(bridge(2), "reject", reason="wrong-value")
    api.decide(bridge(3), "reject", reason="poor-source")
    api.decide(bridge(3), "undo")
    figures = api.get("statistics")
    assert (figures["total"]["pending"], figures["sourced"]["pending"]) == (3, 0)
    assert figures["reasons"] == {"wrong-value": 1}
    for facet, value in {"source": "example.org", "reader": "tables", "user": "local"}.items():
        [tally] = figures[facet]
        assert (tally["value"], tally["approved"], tally["rejected"]) == (value, 1, 1)
