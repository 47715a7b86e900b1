"""Related items that have suggestions waiting."""

import pytest

from tests.support.api_client import Api
from tests.support.entities import statement
from tests.support.painters import ANN, BEN, CORA, DAN, ENTITIES, EVE, FINN, PRIZE
from tests.support.suggestions import save, suggestion

WAITING = {key: suggestion(key, statement("P27", "Q30")) for key in (ANN, BEN, CORA, DAN, FINN)}


@pytest.fixture
def live(wiki, serve, store):
    wiki.add(*ENTITIES)
    save(store, *WAITING.values(), suggestion(CORA, statement("P166", PRIZE)))
    return Api(serve(wiki))


def offered(api, path):
    return [each["item"]["id"] for each in api.post(f"items/{path}")["related"]]


def test_an_offer_says_why_and_how_many(live):
    first, second = live.post(f"items/{ANN}/related")["related"]
    assert first == {
        "item": {"id": BEN, "label": "Ben Birch"},
        "reason": "Ann Abbot was married to Ben Birch.",
        "waiting": 1,
    }
    assert (second["item"]["id"], second["waiting"]) == (CORA, 2)


def test_what_is_seen_filtered_decided_or_private_is_not_offered(live):
    assert offered(live, f"{ANN}/related?skip={CORA}") == [BEN]
    assert offered(live, f"{ANN}/related?property=P166") == [CORA]
    live.decide(WAITING[BEN], "reject")
    assert offered(live, f"{ANN}/related") == [CORA]
    assert offered(live, f"{EVE}/related") == offered(live, "Q999/related") == []


def test_an_offline_server_offers_none(api):
    assert offered(api, f"{ANN}/related") == []
