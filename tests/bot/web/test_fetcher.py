import gzip
import threading
import time
from datetime import UTC, date, datetime
from email.utils import formatdate
from itertools import pairwise

import pytest

from core.errors import InputError
from core.references.web import Problem


def moved(location, status=301):
    return (status, {"Location": location}, "")


def gaps(site):
    return [second.start - first.start for first, second in pairwise(site.visits)]


def test_a_page_comes_with_its_day_and_is_fetched_once(start_site, fetcher_for):
    site = start_site({"/caf%C3%A9": "text"})
    fetcher = fetcher_for(site, contact="me@example.org")
    copies = list(fetcher.fetch_all([f"{site.url}/café#top", f"{site.url}/caf%C3%A9"] * 2))
    assert [(copy.content, copy.day) for copy in copies] == [
        (b"text", datetime.now(UTC).date())
    ] * 2
    assert site.paths == ["/caf%C3%A9"]
    assert site.visits[0].headers["User-Agent"].endswith(" (me@example.org)")


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        ((404, {}, ""), Problem.DEAD),
        ((410, {}, ""), Problem.DEAD),
        ((402, {}, ""), Problem.PAYWALL),
        ((403, {}, ""), Problem.REFUSED),
        ((500, {}, ""), Problem.UNAVAILABLE),
        (moved("/a"), Problem.REFUSED),
        (moved("http://[bad"), Problem.DEAD),
        ((200, {}, "x" * 2000), Problem.UNREADABLE),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"x" * 99999)), Problem.UNREADABLE),
        ((200, {"Content-Encoding": "gzip"}, "not packed"), Problem.UNAVAILABLE),
        ((200, {"Content-Length": 500}, "cut short"), Problem.UNAVAILABLE),
        ((200, {"Content-Type": "video/mp4"}, ""), Problem.UNREADABLE),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_failures_are_named_and_remembered(start_site, fetcher_for, reply, problem):
    site = start_site({"/a": reply})
    for _ in range(2):
        assert fetcher_for(site, max_bytes=1000).fetch(f"{site.url}/a").problem is problem
    assert site.paths == ["/a"]


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_server_that_drips_is_cut_off(start_site, fetcher_for, start):
    def drip(handler):
        handler.wfile.write(start)
        for _ in range(500):
            handler.wfile.write(b"x")
            time.sleep(0.02)

    site = start_site({"/a": drip})
    assert fetcher_for(site, timeout=0.4).fetch(f"{site.url}/a").detail == "it took over 0.4 s"


def test_only_permanent_redirects_change_the_address_to_cite(start_site, fetcher_for):
    site = start_site({"/a": moved("/b"), "/b": moved("/c", 302), "/c": moved("/d"), "/d": "d"})
    copy = fetcher_for(site).fetch(f"{site.url}/a")
    assert (copy.permanent_url, copy.url) == (f"{site.url}/b", f"{site.url}/d")


@pytest.mark.parametrize(
    ("robots", "fetched"),
    [
        ("User-agent: *\nDisallow: /b", ["/a"]),
        ("\ufeffUser-agent: wikiglean\nDisallow: /\n\nUser-agent: *\nAllow: /", []),
        ("User-agent: other\nDisallow: /", ["/a", "/b"]),
        ("User-agent: *\nCrawl-delay: nan", ["/a", "/b"]),
        ("User-agent: *\nCrawl-delay: 86400", []),
        ((403, {}, ""), ["/a", "/b"]),
        ((500, {}, ""), []),
    ],
)
def test_robots_txt_holds_for_each_hop(start_site, fetcher_for, robots, fetched):
    site = start_site({"/robots.txt": robots, "/a": moved("/b"), "/b": "b"})
    fetcher_for(site).fetch(f"{site.url}/a")
    assert site.paths == fetched


def test_crawl_delay_slows_the_pace(start_site, fetcher_for):
    site = start_site({"/robots.txt": "User-agent: *\nCrawl-delay: 0.1"})
    list(fetcher_for(site).fetch_all([f"{site.url}/a", f"{site.url}/b"]))
    assert min(gaps(site)) >= 0.1


def test_the_pace_is_shared_by_fetchers(start_site, fetcher_for):
    site = start_site()
    urls = [f"{site.url}/{number}" for number in range(6)]
    first, second = (fetcher_for(site, host_pace=0.05) for _ in range(2))
    first.prefetch(urls)
    list(second.fetch_all(reversed(urls)))
    assert len(site.visits) == 7
    assert min(gaps(site)) >= 0.05


def test_hosts_are_fetched_from_at_once(start_site, fetcher_for):
    together = threading.Barrier(3, timeout=20)
    pages = {"/": lambda _: f"arrived as number {together.wait()}"}
    sites = [start_site(pages, address=f"127.0.0.{number}") for number in (2, 3, 4)]
    copies = fetcher_for(*sites).fetch_all(site.url for site in sites)
    assert len({copy.content for copy in copies}) == 3


def test_more_hosts_than_threads(start_site, fetcher_for):
    sites = [start_site({"/": f"{n}"}, address=f"127.0.0.{n}") for n in (2, 3, 4)]
    copies = fetcher_for(*sites, hosts_at_once=2).fetch_all(site.url for site in sites)
    assert [copy.content for copy in copies] == [b"2", b"3", b"4"]


def test_an_interrupt_does_not_wait_for_a_slow_site(start_site, fetcher_for):
    asked, released, answered = (threading.Event() for _ in range(3))
    site = start_site({"/": lambda _: (asked.set(), released.wait(20), answered.set())[0]})
    with pytest.raises(KeyboardInterrupt), fetcher_for(site) as fetcher:
        fetcher.prefetch([site.url])
        asked.wait(20)
        raise KeyboardInterrupt
    assert not answered.is_set()
    released.set()


def test_retry_after_is_waited_for(start_site, fetcher_for):
    replies = iter([(429, {"Retry-After": "1"}, ""), "page"])
    site = start_site({"/a": lambda _: next(replies)})
    assert fetcher_for(site).fetch(f"{site.url}/a").content == b"page"
    assert gaps(site)[-1] >= 1


@pytest.mark.parametrize(
    "wait", ["3600", formatdate(time.time() + 9999, usegmt=True), "soon"], ids=len
)
def test_a_long_pause_leaves_the_host_alone_in_later_runs_too(start_site, fetcher_for, wait):
    site = start_site({"/a": (503, {"Retry-After": wait}, ""), "/b": "b"})
    for path in ("/a", "/b"):
        assert fetcher_for(site, max_wait=0).fetch(site.url + path).problem is Problem.UNAVAILABLE
    assert site.paths == ["/a"]


@pytest.mark.parametrize(
    ("validator", "condition"), [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")]
)
def test_an_old_copy_is_confirmed_not_sent_again(start_site, fetcher_for, validator, condition):
    def page(handler):
        return (304, {}, "") if handler.headers[condition] == "v" else (200, {validator: "v"}, "a")

    site = start_site({"/a": page})
    fetcher = fetcher_for(site, max_age=0)
    assert [fetcher.fetch(f"{site.url}/a").content for _ in range(2)] == [b"a", b"a"]
    assert site.visits[-1].headers[condition] == "v"


def test_offline_uses_the_cache_with_the_day_of_the_fetch(start_site, fetcher_for, monkeypatch):
    site = start_site({"/a": moved("/b"), "/b": "b", "/c": "c"})
    with monkeypatch.context() as past:
        past.setattr(time, "time", lambda: datetime(2020, 5, 4, tzinfo=UTC).timestamp())
        fetcher_for(site).fetch(f"{site.url}/a")
    offline = fetcher_for(site, offline=True)
    old, missing = offline.fetch_all([f"{site.url}/a", f"{site.url}/c"])
    assert (old.day, missing.problem) == (date(2020, 5, 4), Problem.NOT_SAVED)
    assert [offline.can_try(site.url + path) for path in ("/a", "/c")] == [True, False]
    assert site.paths == ["/a", "/b"]


ENTRY = '[[page]]\nurl = "https://www.example.org/a/"\nfile = "a.html"\nsaved = 2020-05-04\n'


@pytest.mark.parametrize(
    "text",
    [ENTRY, ENTRY.replace("2020-05-04", '"2020-05-04"'), "\ufeff" + ENTRY.replace("\n", "\r\n")],
)
def test_saved_pages(fetcher_for, tmp_path, text):
    (tmp_path / "a.html").write_text("a")
    (tmp_path / "pages.toml").write_text(text)
    copy = fetcher_for(offline=True, saved_pages=tmp_path).fetch("http://example.org/a")
    assert (copy.content, copy.day) == (b"a", date(2020, 5, 4))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("saved = 2020-05-04", "", "missing required field `saved`"),
        ("2020", "2999", "cannot have been saved"),
        ("a.html", "b.html", "no file 'b.html'"),
        ("]]", "]", "line 1"),
    ],
)
def test_a_faulty_manifest_is_explained(fetcher_for, tmp_path, old, new, message):
    (tmp_path / "a.html").write_text("a")
    (tmp_path / "pages.toml").write_text(ENTRY.replace(old, new))
    with pytest.raises(InputError, match=message):
        fetcher_for(offline=True, saved_pages=tmp_path)
