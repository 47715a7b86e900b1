"""The queue behind "find a source"."""

import threading
import time

import pytest

from bot.web.settings import WebSettings
from core.wikibase import Reference
from gadget_api.searches import MAX_QUEUED_BY_ONE
from tests.support.api_client import Api
from tests.support.citing import ANOTHER_DAY, BIOGRAPHY, BORN, PROPERTIES, SILENT, ada, identifier
from tests.support.entities import prop, snak, statement

GONE = "Q1$00000000-0000-4000-8000-00000000000"


@pytest.fixture
def site(start_site):
    return start_site({"/quill": BIOGRAPHY})


@pytest.fixture
def start(wiki, serve, site):
    cited = Reference((snak("P248", "Q328"),))
    statements = {"P569": BORN, "P31": statement("P31", "Q5", references=[cited])}
    wiki.add(*PROPERTIES, prop("P9", "id", "external-id", P1630=f"{site.url}/$1"))
    wiki.add(ada(enwiki="No such article", **statements, P9=identifier("P9", "quill")))
    web = WebSettings(allowed_hosts=(site.host,), host_pace=0)
    return lambda **settings: serve(wiki, web=web, **settings)


def birth(api):
    listed = api.post("items/Q1/unsourced")["statements"]
    return next(each["id"] for each in listed if each["statement"]["property"]["id"] == "P569")


def search(api, statement_id):
    found = api.post("items/Q1/searches", statement=statement_id)
    for _ in range(300):
        if (found := api.get(f"searches/{found['id']}"))["state"] != "waiting":
            break
        time.sleep(0.1)
    return found


def test_only_statements_without_a_source_are_listed(start):
    listed = Api(start()).post("items/Q1/unsourced")["statements"]
    labels = sorted(each["statement"]["property"]["label"] for each in listed)
    assert labels == ["date of birth", "date of death"]


def test_what_is_found_is_suggested_until_it_is_rejected(start, site):
    api = Api(start())
    assert search(api, birth(api))["state"] == "found"
    [card] = api.get("items/Q1/suggestions")["suggestions"]
    assert (card["outcome"], card["references"][0]["url"]) == ("reference", f"{site.url}/quill")
    api.post(f"suggestions/{card['id']}/decision", action="reject")
    assert search(api, birth(api))["state"] == "decided"


@pytest.mark.parametrize(
    ("page", "state"), [(SILENT, "nothing"), (ANOTHER_DAY, "refuted")], ids=len
)
def test_other_endings(start, site, page, state):
    site.pages["/quill"], api = page, Api(start())
    assert search(api, birth(api))["state"] == state
    assert search(api, GONE + "0")["detail"].endswith("has a source now, or is gone")
    assert api.items() == []


def test_searches_queue_up_to_a_limit(start, site):
    api, released = Api(start()), threading.Event()
    site.pages["/quill"] = lambda _: released.wait(30) and BIOGRAPHY
    first, again = (api.post("items/Q1/searches", statement=birth(api)) for _ in range(2))
    assert first == again
    for number in range(1, MAX_QUEUED_BY_ONE + 1):
        status = 200 if number < MAX_QUEUED_BY_ONE else 429
        api.post("items/Q1/searches", status, statement=f"{GONE}{number}")
    released.set()
    assert search(api, f"{GONE}{MAX_QUEUED_BY_ONE - 1}")["state"] == "failed"
    assert api.get(f"searches/{first['id']}")["state"] == "found"


def test_a_shared_server_searches_only_for_editors_within_their_rate(start, monkeypatch):
    monkeypatch.setattr("gadget_api.rates.time", lambda: 0)
    server = start(shared=True, rate=300)
    Api(server).post("items/Q1/searches", 401, statement=GONE + "0")
    editor = Api(server, server.log_in("Editor"))
    assert search(editor, GONE + "0")["state"] == "failed"
    editor.post("items/Q1/searches", 429, statement=GONE + "0")


def test_refusals(api):
    api.post("items/Q1/searches", 503, statement=GONE + "0")
    api.post("items/Q1/searches", 400, statement="https://example.org/")
    api.get("searches/unknown", 404)
