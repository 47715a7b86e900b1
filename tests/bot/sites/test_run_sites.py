"""`wikiglean run` on sites that are served on loopback."""

import gzip
from datetime import UTC, datetime

import pytest

from core.kb.build import build_index
from core.suggestions.model import Reason
from core.suggestions.store import Store
from core.suggestions.store.runs import Runs
from core.wikibase import EntityId, String, Time
from tests.support.biographies import URL, biography
from tests.support.entities import dump_text, item, prop

NAMES = ["Ada Brook", "Bea Marsh", "Cy Field"]
PEOPLE = [
    item(f"Q{n}", name, P31="Q5", P569=Time.of(1850), P570=Time.of(1920))
    for n, name in enumerate(NAMES, 101)
]
PROPERTIES = [prop("P569", datatype="time"), prop("P570", datatype="time")]


def entry(name, **more):
    return biography(f"{name} (1850–1920)", {"Born": "4 May 1850"}, **more)


def sitemap(urls, tag="url"):
    root = "urlset" if tag == "url" else "sitemapindex"
    listed = "".join(f"<{tag}><loc>{url}</loc></{tag}>" for url in urls)
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{listed}</{root}>'


@pytest.fixture
def site(start_site):
    lists = {
        "/list/1": '<a href="/people/0">A</a><a href="/people/0#x">A</a><a href="2">Next</a>',
        "/list/2": '<a href="../people/1">B</a><a href="/people/2">C</a><a href="/shop">Shop</a>',
    }
    return start_site(lists | {f"/people/{n}": entry(name) for n, name in enumerate(NAMES)})


@pytest.fixture
def described(site, tmp_path):
    (path := tmp_path / "lives.toml").write_text(
        f'start = "{site.url}/list/1"\nfollow = "{site.url}/list/*"\n'
        f'entries = "{site.url}/people/$1"\nidentifier = "P9"\nwork = "Q9"\n'
    )
    return path


@pytest.fixture
def run(wikiglean, site, tmp_path, store_path):
    dump, index = tmp_path / "dump.json", tmp_path / "kb.sqlite"
    dump.write_text(dump_text(*PEOPLE, *PROPERTIES, prop("P9", datatype="external-id")))
    build_index([dump], index)
    options = ("--kb", index, "--db", store_path, "--allow-host", site.host, "--host-pace", 0)
    return lambda *given: wikiglean("run", *given, *options, "--workers", 1)


def births(path):
    with Store.open(path) as store:
        return {s.item: s for s in store.search() if s.statement.property == "P569"}


def drops(path, reason):
    with Store.open(path) as store:
        return list(store.runs.drops([reason]))


def cited(suggestion):
    (reference,) = suggestion.references
    return {snak.property: snak.value for snak in reference.snaks}


def test_a_url_is_cited_with_the_day_it_was_fetched(run, site, store_path):
    assert run(f"{site.url}/people/0").exit_code == 0
    found, today = births(store_path)["Q101"], datetime.now(UTC)
    assert found.statement.value == Time.of(1850, 5, 4)
    assert found.is_checked
    assert list(cited(found)) == ["P854", "P1476", "P813"]
    assert cited(found)["P813"] == Time.of(today.year, today.month, today.day)


def test_a_saved_page_has_no_day_but_its_sites_identifier(run, tmp_path, store_path):
    link = '<link rel="canonical" href="https://adb.anu.edu.au/biography/brook-ada-1">'
    (page := tmp_path / "ada.html").write_text(entry("Ada Brook", head=link))
    run(page, "--offline")
    reference = cited(births(store_path)["Q101"])
    assert list(reference) == ["P248", "P1907", "P854", "P1476"]
    assert reference["P1907"] == String("brook-ada-1")


def test_a_saved_page_with_no_address_is_no_reference(run, tmp_path, store_path):
    (page := tmp_path / "ada.html").write_text(entry("Ada Brook"))
    run(page, "--offline")
    found = births(store_path)["Q101"]
    assert (found.references, found.is_checked) == ((), False)


def test_a_site_that_may_not_be_cited_gives_nothing(run, tmp_path, store_path):
    (page := tmp_path / "ada.html").write_text(
        entry("Ada Brook", head=f'<link rel="canonical" href="{URL}">')
    )
    (tiers := tmp_path / "tiers.toml").write_text('never = ["example.org"]')
    run(page, "--offline", "--source-tiers", tiers)
    assert births(store_path) == {}
    assert "may not be cited" in drops(store_path, Reason.CONVENTION)[0].detail


def test_unresolved_pages_are_listed_once_each_although_they_share_a_title(run, site, store_path):
    site.pages |= {"/a": entry("Di Moor", title="Record"), "/b": entry("Ed Lake", title="Record")}
    for path in ("/a", "/b", "/a"):
        run(site.url + path)
    listed = drops(store_path, Reason.UNRESOLVED)
    assert sorted(drop.detail for drop in listed) == ["Di Moor", "Ed Lake"]
    assert listed[0].evidence.passage == "no item has this name"


def test_a_described_site_is_crawled_within_its_patterns(run, site, described, store_path):
    run(described)
    assert site.paths == ["/list/1", "/people/0", "/list/2", "/people/1", "/people/2"]
    reference = cited(births(store_path)["Q102"])
    assert (reference["P248"], reference["P9"]) == (EntityId("Q9"), String("1"))


def test_a_crawl_is_bounded_and_goes_on(run, site, described, store_path, caplog):
    run(described, "--max-pages", 2)
    assert (len(site.paths), set(births(store_path))) == (2, {"Q101"})
    assert "run it again" in caplog.text
    assert "Read 1 page." in run(described, "--max-pages", 2).stderr
    assert set(births(store_path)) == {"Q101", "Q102"}
    assert "Read 3 pages." in run(described, "--restart").stderr


def test_a_page_fetched_but_not_stored_is_read_by_the_next_run(
    run, described, store_path, monkeypatch
):
    save = Runs.save

    def interrupted(self, number, findings):
        if findings.page.item == "Q102":
            raise KeyboardInterrupt
        return save(self, number, findings)

    with monkeypatch.context() as patch:
        patch.setattr(Runs, "save", interrupted)
        assert run(described).exit_code != 0
    assert "Read 2 pages." in run(described).stderr
    assert len(births(store_path)) == 3


def test_a_new_store_starts_the_crawl_again(run, described, store_path):
    run(described, "--max-pages", 2)
    store_path.unlink()
    run(described, "--max-pages", 2)
    assert set(births(store_path)) == {"Q101"}


def test_robots_txt_is_obeyed(run, site, described, store_path):
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /people/1"
    assert "skipped 1" in run(described).stderr
    assert "/people/1" not in site.paths


def test_a_sitemap_index_leads_only_to_its_own_host(run, site, start_site, store_path):
    other = start_site({"/people/2": entry("Cy Field")})
    pages = [f"{site.url}/people/0", f"{site.url}/people/1", f"{other.url}/people/2"]
    site.pages["/map.xml"] = sitemap([f"{site.url}/part.xml.gz"], "sitemap")
    site.pages["/part.xml.gz"] = gzip.compress(sitemap(pages).encode())
    run(f"{site.url}/map.xml", "--allow-host", other.host)
    assert set(births(store_path)) == {"Q101", "Q102"}


def test_a_sitemap_file(run, site, tmp_path, store_path):
    (path := tmp_path / "map.xml").write_text(sitemap([f"{site.url}/people/2"]))
    run(path)
    assert set(births(store_path)) == {"Q103"}


def test_a_missing_page_is_one_line(run, site):
    result = run(f"{site.url}/gone")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


def test_wikisource_cites_the_work_and_not_the_wiki(run, wiki, tmp_path, store_path):
    text = "'''BROOK, ADA''' (1850–1920), painter, was born at Leeds."
    wiki.save_pages({"Lives/Brook, Ada": text, "Other/Marsh, Bea": "MARSH, BEA (1850–1920)"})
    (path := tmp_path / "lives.toml").write_text(
        f'wiki = "{wiki.api}"\nprefix = "Lives/"\nwork = "Q9"'
    )
    assert "Read 1 page." in run(path, *wiki.options).stderr
    reference = cited(births(store_path)["Q101"])
    assert list(reference) == ["P248", "P1476", "P813", "P4656"]


def test_a_page_against_the_live_items(wikiglean, wiki, site, store_path):
    wiki.add(item("Q5", "human"), prop("P31"), *PROPERTIES, *PEOPLE)
    options = ("--db", store_path, "--allow-host", site.host, *wiki.options)
    assert wikiglean("run", f"{site.url}/people/1", *options).exit_code == 0
    assert births(store_path)["Q102"].is_checked
