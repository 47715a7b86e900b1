"""What a browser would send on behalf of other websites. The names are only in headers."""

import pytest

from gadget_api.app import create_app
from gadget_api.settings import Settings
from tests.support.review import bridge
from tests.support.suggestions import save

WIKI = "https://wiki.example.org"
OTHER = "https://other.example.net"
DECISION = f"/api/v1/suggestions/{bridge(1).id}/decision"


@pytest.fixture
def client(store, store_path):
    save(store, bridge(1))
    return create_app(Settings(store_path, f"{WIKI}:443/w/api.php", rate=300), "off").test_client()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "127.0.0.1:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": WIKI, "Sec-Fetch-Site": "cross-site"}, 200),
        ({"Host": "other.example.net", "Sec-Fetch-Site": "same-origin"}, 403),
        ({"Host": "localhost.example.net"}, 403),
        ({"Origin": OTHER}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": f"{WIKI}.example.net"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_only_our_pages_and_the_wiki_read_or_write(client, store, headers, status):
    read = client.get("/api/v1/suggestions", headers=headers)
    written = client.post(DECISION, json={"action": "reject"}, headers=headers)
    assert (read.status_code, written.status_code) == (status, status)
    assert len(store.decisions.of(bridge(1).id)) == (status == 200)
    assert read.access_control_allow_origin == (WIKI if headers.get("Origin") == WIKI else None)


def test_a_form_cannot_decide(client):
    response = client.post(DECISION, data='{"action": "reject"}', content_type="text/plain")
    assert response.status_code == 400


@pytest.mark.parametrize(("origin", "allowed"), [(WIKI, "true"), (OTHER, None)])
def test_only_the_wiki_passes_a_preflight(client, origin, allowed):
    response = client.options(DECISION, headers={"Origin": origin})
    assert response.headers.get("Access-Control-Allow-Private-Network") == allowed
    assert "Access-Control-Allow-Credentials" not in response.headers


def test_a_script_on_the_wiki_cannot_submit(client):
    response = client.post("/api/v1/datasets", json={"name": "x"}, headers={"Origin": WIKI})
    assert response.status_code == 403


@pytest.mark.parametrize(
    ("path", "destination", "status"),
    [("/gadget.js", "script", 200), ("/", "document", 200), ("/", "iframe", 403)],
)
def test_other_sites_may_load_the_gadget_and_link_to_pages(client, path, destination, status):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
    response = client.get(path, headers=headers)
    assert response.status_code == status
    assert response.content_security_policy.frame_ancestors == "'none'"


def test_a_client_has_so_many_requests_a_minute(client, monkeypatch):
    def decide(address="127.0.0.1"):
        return client.post(DECISION, json={"action": "undo"}, environ_base={"REMOTE_ADDR": address})

    monkeypatch.setattr("gadget_api.rates.time", lambda: 45)
    assert [decide().status_code for _ in range(31)] == [200] * 30 + [429]
    assert decide().headers["Retry-After"] == "15"
    monkeypatch.setattr("gadget_api.rates.time", lambda: 60)
    assert decide().status_code == 200
