"""`wikiglean cite`, against the test wiki and a web site on loopback."""

import json

import pytest

from core.suggestions.model import Outcome
from core.suggestions.store import Store
from core.wikibase import Reference, Time
from tests.support.citing import (
    ANOTHER_DAY,
    BIOGRAPHY,
    BORN,
    PROPERTIES,
    SILENT,
    ada,
    identifier,
    parts,
)
from tests.support.entities import dump_text, item, prop, snak, statement

IMPORTED = Reference((snak("P143", "Q328"),))


@pytest.fixture
def site(start_site):
    return start_site({"/quill": BIOGRAPHY, "/silent": SILENT, "/other": ANOTHER_DAY})


@pytest.fixture
def cite(wikiglean, site, store_path):
    usual = ("--allow-host", site.host, "--host-pace", 0, "--db", store_path)
    return lambda *arguments: wikiglean("cite", *arguments, *usual)


@pytest.fixture
def quill(wiki, site):
    text = f"She was born in 1815.<ref>[{site.url}/quill Life]</ref>\n<references/>"
    wiki.save_page("Ada Quill", f"{text}\n[[Category:Engine writers]]")
    wiki.add(*PROPERTIES, ada(P569=statement("P569", BORN, references=[IMPORTED])))
    return wiki


@pytest.fixture
def index(wikiglean, tmp_path):
    def build(*entities):
        (tmp_path / "dump.json").write_text(dump_text(*PROPERTIES, *entities))
        wikiglean("index", tmp_path / "dump.json", "--kb", tmp_path / "index.sqlite")
        return ("--kb", tmp_path / "index.sqlite")

    return build


def stored(path):
    with Store.open(path) as store:
        return list(store.search())


@pytest.mark.parametrize("way", ["id", "list", "category", "prefixed category", "query"])
def test_a_footnote_of_the_article_becomes_a_reference(
    cite, quill, site, store_path, tmp_path, way
):
    uri = "http://www.wikidata.org/entity/Q1"
    (tmp_path / "items.csv").write_text(f'\ufeffitem,label\r\n"{uri}",Ada\r\n\r\n# end\r\nq1\r\n')
    rows = [{"item": {"type": "uri", "value": uri}}]
    site.pages["/sparql"] = json.dumps({"head": {"vars": ["item"]}, "results": {"bindings": rows}})
    arguments = {
        "id": ["https://www.wikidata.org/wiki/Q1#P569"],
        "list": ["--list", tmp_path / "items.csv"],
        "category": ["--category", "Engine writers"],
        "prefixed category": ["--category", "category:Engine_writers"],
        "query": ["--query", "SELECT ?item {}", "--sparql-url", f"{site.url}/sparql"],
    }
    result = cite(*arguments[way], *quill.options)
    assert "Read 1 item." in result.stderr
    [suggestion] = stored(store_path)
    assert suggestion.outcome is Outcome.REFERENCE
    assert suggestion.existing.id == quill.entity("Q1").statements["P569"][0].id
    assert parts(suggestion.references[0])["P854"] == f"{site.url}/quill"


def test_identifiers_are_followed_but_not_for_private_details(
    cite, index, site, store_path, tmp_path
):
    site.pages["/living"] = "<h1>Cy Reed</h1><p>Cy Reed is married to Di Lark.</p>"
    database = prop("P9", "id", "external-id", P1630=f"{site.url}/$1")
    living = item("Q2", "Cy Reed", P31="Q5", P26="Q3", P9=identifier("P9", "living"))
    people = [ada(P569=BORN, P9=identifier("P9", "quill")), living, item("Q3", "Di Lark", P31="Q5")]
    (tmp_path / "none.wiki").write_text("Text")
    kb = index(database, prop("P26", "spouse"), *people)
    result = cite("Q1", "Q2", "Q404", "--pages", tmp_path / "none.wiki", *kb)
    assert "the index has no Q404" in result.stderr
    assert [(s.item, parts(s.references[0])["P9"]) for s in stored(store_path)] == [("Q1", "quill")]


def test_offline_with_articles_and_pages_from_files(cite, index, store_path, tmp_path):
    (tmp_path / "Ada Quill.wiki").write_text("Born in 1815.<ref>https://a.example/q</ref>")
    (tmp_path / "q.html").write_text(BIOGRAPHY)
    entry = '[[page]]\nurl = "https://a.example/q"\nfile = "q.html"\nsaved = 2020-05-04'
    (tmp_path / "pages.toml").write_text(entry)
    files = ("--pages", tmp_path / "Ada Quill.wiki", "--saved-pages", tmp_path)
    cite("Q1", "--offline", *files, *index(ada(P569=BORN)))
    assert parts(stored(store_path)[0].references[0])["P813"] == "2020-05-04"


def test_an_audit_reports_the_dead_and_the_unsupporting(cite, index, site, store_path):
    urls = [site.url + path for path in ("/quill", "/gone", "/silent", "/other")]
    references = [Reference((snak("P854", url),)) for url in urls]
    references.append(Reference((*references[1].snaks, snak("P1065", urls[0]))))
    born = statement("P569", BORN, references=[IMPORTED, *references], id="Q1$a")
    kb = index(ada(P569=born, P570=Time.of(1852)))
    lines = cite("Q1", "--audit", "--json", *kb).stdout.splitlines()
    statuses = [json.loads(line)["status"] for line in lines]
    assert statuses == ["supported", "dead", "unconfirmed", "refuted", "supported"]
    words = cite("Q1", "--audit", *kb).stdout
    assert "dead: Ada Quill (Q1)" in words
    assert urls[0] not in words
    assert not store_path.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name some items"),
        (["Ada Quill"], "not an item's id"),
        (["Q404"], "the index has no Q404"),
        (["--category", "A"], "--offline does not"),
        (["Q1", "--property", "birth"], "not an id such as P42"),
        (["Q1", "--allow-host", "http://a/"], "is not a host"),
    ],
)
def test_mistakes(cite, index, arguments, message):
    result = cite(*arguments, "--offline", *index(ada()))
    assert result.exit_code in (1, 2)
    assert message in result.stderr
