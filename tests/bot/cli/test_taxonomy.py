import json

import pytest
import rdflib

from core.wikibase import Time
from tests.support.entities import dump_text, item

TSV = """type\tchild\tcategory
subcat\tRivers of Peru\tLandforms of Peru
page\tRío <"Santa">\tRivers of Peru
page\tPeru\tPeru
"""


@pytest.fixture
def links(tmp_path):
    (path := tmp_path / "links.tsv").write_text(TSV, "utf-8")
    return path


def records(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_lines(wikiglean, links):
    lines = records(wikiglean("taxonomy", "--offline", "--json", links))
    assert {"class": "river", "parents": ["body of water"], "item": "Q4022"} in lines
    assert lines[-2:] == [
        {"page": 'Río <"Santa">', "types": ["river"], "items": ["Q4022"]},
        {"page": "Peru", "types": [], "items": []},
    ]


def test_the_tree(wikiglean, links):
    assert wikiglean("taxonomy", "--offline", links).stdout.splitlines()[:4] == [
        "place (Q17334923)",
        "  natural feature (Q35145263)",
        "    body of water (Q15324)",
        "      river (Q4022, 1 page)",
    ]


def test_turtle(wikiglean, links):
    text = wikiglean("taxonomy", "--offline", "--format", "ttl", links).stdout
    graph = rdflib.Graph().parse(data=text, format="turtle")
    page = rdflib.URIRef("https://en.wikipedia.org/wiki/R%C3%ADo_%3C%22Santa%22%3E")
    assert str(graph.value(graph.value(page, rdflib.RDF.type), rdflib.RDFS.label)) == "river"


@pytest.mark.parametrize(
    ("arguments", "message"), [((), "either files"), (("--category", "Rivers"), "--offline")]
)
def test_mistakes(wikiglean, arguments, message):
    result = wikiglean("taxonomy", "--offline", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_live_tree(wikiglean, wiki):
    wiki.save_page("Category:Bridges in Ruritania", "")
    wiki.save_page("Category:Bridges in Zenda", "[[Category:Bridges in Ruritania]]")
    wiki.save_page("Category:Zenda tunnels", "__HIDDENCAT__")
    wiki.save_page("Zenda Span", "[[Category:Bridges in Zenda]] [[Category:Zenda tunnels]]")
    command = ("taxonomy", "--json", *wiki.options, "--category")
    lines = records(wikiglean(*command, "Bridges in Ruritania"))
    assert lines[-1] == {"page": "Zenda Span", "types": ["bridge"], "items": ["Q12280"]}
    assert "tunnel" not in {line.get("class") for line in lines}
    shallow = records(wikiglean(*command, "Category:Bridges in Ruritania", "--depth", "0"))
    assert not any("page" in line for line in shallow)
    assert "has no category" in wikiglean(*command, "Nothing").stderr


def test_a_live_run_does_not_ask_once_for_each_category(wikiglean, wiki, tmp_path):
    schools = [item(f"Q7{n}", f"S{n}", description="college", enwiki=f"S{n}") for n in range(12)]
    wiki.add(
        item("Q5", "human"), *schools, item("Q9", "Ann Graduate", enwiki="Ann Graduate", P31="Q5")
    )
    text = "".join(f"[[Category:S{n} alumni]] [[Category:Kind{'a' * n} poets]]" for n in range(12))
    wiki.save_pages({f"S{n}": "A college." for n in range(12)} | {"Ann Graduate": text})
    store = ("--db", tmp_path / "store.sqlite")
    wikiglean("run", "Ann Graduate", "--readers", "categories", "--no-fetch", *store, *wiki.options)
    assert len(wiki.requests) <= 14
    assert len(records(wikiglean("export", "--format", "jsonl", *store))) == 12


def test_what_is_learned_is_used_by_a_run(wikiglean, tmp_path):
    dead = {"P31": "Q5", "P570": Time.of(1990)}
    people = [item(f"Q1{n}", f"M{n}", enwiki=f"M{n}", P69="Q2", **dead) for n in range(9)]
    others = [
        item("Q1", "Ann", enwiki="Ann", **dead),
        item("Q2", "Yale", description="college", enwiki="Yale"),
    ]
    (dump := tmp_path / "dump.json").write_text(dump_text(*people, *others))
    rows = "".join(f"M{n}\tStudents of Yale\n" for n in range(9))
    (tsv := tmp_path / "pages.tsv").write_text(f"title\tcategories\n{rows}")
    (page := tmp_path / "Ann.wiki").write_text("[[Category:Students of Yale]]")
    wikiglean("index", "--offline", dump)
    learned = wikiglean("learn-categories", "--offline", tsv)
    assert learned.stdout == "Students of Yale\tP69\tQ2\t0.815\t9\t9\n"
    wikiglean("run", "--offline", page)
    assert "Q1\tP69\tQ2\tS143\tQ328\tS887\tQ87206960" in wikiglean("export").stdout
    assert "learn-categories" in wikiglean("run", "--offline", "--categories", tsv, page).stderr
