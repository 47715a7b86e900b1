"""Holds and learning, through the server and the command."""

import time

from core.suggestions.model import State
from tests.support.api_client import Api
from tests.support.entities import item, prop
from tests.support.lots import decide, lot, states


def test_a_held_group_can_be_looked_at_decided_on_and_released(serve, store):
    rows, api = lot(store, 6), Api(serve())
    api.post("decisions", action="reject", suggestions=[row.id for row in rows[:4]])
    [hold] = api.get("holds")["holds"]
    assert hold["names"] == ["tables", "List of bridges", "table 1", "P177"]
    assert (api.items(), api.get(f"items/{rows[4].item}/suggestions")["suggestions"]) == ([], [])
    assert api.items(state="held", **hold["filters"]) == [rows[4].item, rows[5].item]
    assert api.decide(rows[4], "approve")["state"] == "approved"
    assert api.post(f"holds/{hold['id']}/release") == {"released": 1}
    api.post(f"holds/{hold['id']}/release", 400)
    assert api.items() == [rows[5].item]


def test_a_shared_server_needs_a_login_to_release_and_the_token_to_learn(serve):
    server = serve(shared=True)
    Api(server).post("holds/1/release", 401)
    Api(server, server.log_in("Editor")).post("learning", 401)


def test_a_server_learns_when_it_is_told_to(serve, store, wiki, wikiglean):
    [row] = lot(store, 1)
    wiki.add(prop("P177", "crosses", "wikibase-item"), item("Q2", "River"), item(row.item, "Span"))
    decide(store, [row], State.ACCEPTED)
    api = Api(serve(wiki))
    assert wikiglean("learn", "--server", api.server.url).exit_code == 0
    for _ in range(300):
        if not store.lessons.fits():
            time.sleep(0.1)
    statistics = api.get("statistics")
    assert (statistics["fit"]["decisions"], statistics["reasons"]) == (1, {"removed": 1})
    assert statistics["calibration"]["tables"][0]["kept"] == 0


def test_the_command_says_what_it_did(store, store_path, wiki, wikiglean):
    [row] = lot(store, 1)
    wiki.add(item("Q2", "River"), item(row.item, "Span"))
    decide(store, [row], State.ACCEPTED)
    assert "takes 30 new decisions" in wikiglean("learn", "--offline", "--db", store_path).stdout
    assert states(store, [row]) == {"accepted"}
    assert "accepted: 1" in wikiglean("learn", "--db", store_path, *wiki.options).stdout
