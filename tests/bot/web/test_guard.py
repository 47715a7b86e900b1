"""Every name here resolves to loopback, so nothing would leave even if the guard failed."""

import socket
import ssl
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.web.errors import FetchError
from bot.web.guard import is_public, web_url
from core.references.web import Problem


@pytest.fixture(autouse=True)
def resolver(monkeypatch):
    """`answers[name]` is a list of loopback addresses; `asked` is what was looked up."""

    def resolve(host, port, *_, **__):
        resolve.asked.append(host)
        addresses = resolve.answers.get(host) or [host if host[:4] == "127." else "127.0.0.1"]
        family = lambda address: socket.AF_INET6 if ":" in address else socket.AF_INET  # noqa: E731
        return [(family(a), socket.SOCK_STREAM, 6, "", (a, port)) for a in addresses]

    resolve.asked, resolve.answers = [], {}
    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return resolve


@pytest.mark.parametrize(
    "address",
    """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.100
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1
    ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::127.0.0.1 64:ff9b::7f00:1 64:ff9b:1::1 2002:7f00:1::
    2001::1 2001:db8::1""".split(),  # noqa: SIM905
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["1.2.3.4", "2a00::1", "::ffff:1.2.3.4", "64:ff9b::102:304"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize(
    ("host", "answers"),
    [
        ("127.0.0.1", []),
        ("localhost", []),
        ("2130706433", []),
        ("0x7f.1", []),
        ("[::ffff:127.0.0.1]", []),
        ("news.example", ["127.0.0.1"]),
        ("news.example", ["::ffff:127.0.0.1"]),
    ],
)
def test_a_local_host_is_not_connected_to(start_site, fetcher_for, resolver, host, answers):
    site = start_site({"/": "secret"})
    resolver.answers[host] = answers
    assert fetcher_for().fetch(f"http://{host}:{site.server_port}/").problem is Problem.NOT_PUBLIC
    assert site.visits == []


@pytest.mark.parametrize("target", ["http://{host}/", "http://inner.example:{port}/", "file:///x"])
@pytest.mark.parametrize("path", ["/a", "/robots.txt"])
def test_each_redirect_is_checked(start_site, fetcher_for, target, path):
    inner = start_site({"/": "secret"})
    location = target.format(host=inner.host, port=inner.server_port)
    outer = start_site({path: (302, {"Location": location}, "")})
    assert fetcher_for(outer).fetch(f"{outer.url}/a").problem is Problem.NOT_PUBLIC
    assert inner.visits == []


def test_a_name_that_changes_its_address_is_checked_again(
    start_site, fetcher_for, resolver, monkeypatch
):
    monkeypatch.setattr("bot.web.guard.is_public", lambda address: address == "127.0.0.2")
    site = start_site({"/a": "a", "/b": "b"}, address="127.0.0.2")
    fetcher, url = fetcher_for(), f"http://news.example:{site.server_port}"
    resolver.answers["news.example"] = ["127.0.0.2"]
    assert fetcher.fetch(f"{url}/a").content == b"a"
    assert resolver.asked.count("news.example") == len(site.visits)
    resolver.answers["news.example"] = ["127.0.0.2", "127.0.0.1"]
    assert fetcher.fetch(f"{url}/b").problem is Problem.NOT_PUBLIC


@pytest.mark.parametrize(
    "url", ["ftp://127.0.0.1/", "http://user:pw@127.0.0.1/", "http://a.example\\@127.0.0.1/", ""]
)
def test_only_plain_web_addresses(fetcher_for, resolver, url):
    assert fetcher_for().fetch(url).problem is Problem.NOT_PUBLIC
    assert resolver.asked == []


@given(st.text("ab.:/@[]%#?\\ \t\n0é") | st.text())
def test_a_url_is_refused_or_is_safe_in_a_request_line(text):
    with suppress(FetchError):
        url = web_url(f"http://{text}")
        assert url.isascii() and url.isprintable() and " " not in url


def test_ports_of_other_services_are_refused_before_any_lookup(fetcher_for, resolver):
    assert "port 25" in fetcher_for().fetch("http://news.example:25/").detail
    assert resolver.asked == []


def test_proxies_and_netrc_are_ignored(start_site, fetcher_for, monkeypatch, tmp_path):
    proxy, site = start_site(), start_site({"/": "page"})
    (tmp_path / "netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, proxy.url)
    monkeypatch.setenv("no_proxy", "")
    assert fetcher_for(site).fetch(site.url).content == b"page"
    assert proxy.visits == []
    assert not any("Authorization" in visit.headers for visit in site.visits)


def test_a_local_page_is_not_cached_for_runs_that_may_not_see_it(start_site, fetcher_for):
    site = start_site({"/": "secret"})
    assert fetcher_for(site).fetch(site.url).content == b"secret"
    assert fetcher_for().fetch(site.url).problem is Problem.NOT_PUBLIC


def test_https_is_guarded_and_its_certificate_checked(
    start_site, fetcher_for, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=a"
    names = ["-addext", "subjectAltName=DNS:a.example", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    port = start_site({"/": "page"}, tls=tls).server_port
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    fetcher = fetcher_for(allowed_hosts=("a.example", "b.example"))
    assert fetcher.fetch(f"https://a.example:{port}/").content == b"page"
    assert "certificate" in fetcher.fetch(f"https://b.example:{port}/").detail
    assert fetcher.fetch(f"https://c.example:{port}/").problem is Problem.NOT_PUBLIC
