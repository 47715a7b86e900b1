import socket
import sys

import pytest
import requests

from bench.api_process import free_port, running

SHARED = ["--public-url", "http://localhost:1", "--oauth-client", "key"]
SECRETS = {"WIKIGLEAN_OAUTH_SECRET": "secret", "WIKIGLEAN_TOKEN": "t" * 20}


@pytest.fixture
def taken_port():
    """If a refusal failed, the server would not listen either."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_it_needs_no_set_up_and_ends_cleanly():
    port = free_port()
    command = [sys.executable, "-m", "bot", "serve", "--port", port]
    with running([*command, "--wikibase-api", "http://localhost:9/api.php"], port) as process:
        session = requests.get(f"http://localhost:{port}/api/v1/session").json()
        process.terminate()
        assert process.wait(30) == 0
    assert (session["user"], "--contact" in session["offline"]) == ("local", True)


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["--host", "127.0.0.2"], {}, "needs --public-url, --oauth-client, WIKIGLEAN_OAUTH_SECRET"),
        (["--behind-proxy"], {}, "that others can reach"),
        (SHARED, {"WIKIGLEAN_OAUTH_SECRET": "secret"}, "needs WIKIGLEAN_TOKEN"),
        (SHARED, SECRETS | {"WIKIGLEAN_TOKEN": "short"}, "20 characters"),
        ([*SHARED, "--public-url", "http://tool.example.org"], SECRETS, "https://"),
        ([*SHARED, "--public-url", "https://example.org/tool"], SECRETS, "no path"),
        (SHARED, SECRETS, "leave out --offline"),
        (["--wiki-api", "http://localhost:9/api.php"], {}, "--wikibase-api"),
        ([], {}, "cannot listen"),
    ],
)
def test_it_refuses_with_one_line(wikiglean, taken_port, arguments, variables, cause):
    result = wikiglean("serve", "--offline", "--port", taken_port, *arguments, env=variables)
    [line] = result.stderr.splitlines()
    assert (result.exit_code in (1, 2), cause in line) == (True, True), line
