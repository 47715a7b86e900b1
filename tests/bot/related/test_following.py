"""`wikiglean run --related`"""

import json

import pytest

from core.kb.build import build_index
from core.suggestions.store import Store
from tests.support.entities import dump_text, item, prop

COUNTIES = range(4)
SPANS = range(10)


def page(county):
    rows = "".join(f"|-\n| [[Span {county}{n}]] || [[Brook {n}]]\n" for n in SPANS)
    return f'{{| class="wikitable"\n! Bridge !! Crosses\n{rows}|}}'


def span(county, n):
    """The first in each county lacks its brook."""
    name, brook = f"Span {county}{n}", {"P177": f"Q{200 + n}"} if n else {}
    return item(f"Q1{county}{n}", name, enwiki=name, P31="Q501", **brook)


# Each county borders the next. The third has a page with nothing to add.
PAGES = {f"County {n}": "Flat." if n == 2 else page(n) for n in COUNTIES}
ENTITIES = [
    prop("P177", "crosses"),
    prop("P47", "shares border with"),
    *(item(f"Q30{n}", f"County {n}", enwiki=f"County {n}", P47=f"Q30{n + 1}") for n in COUNTIES),
    *(item(f"Q{200 + n}", f"Brook {n}", enwiki=f"Brook {n}", P31="Q500") for n in SPANS),
    *(span(county, n) for county in COUNTIES for n in SPANS),
]


@pytest.fixture
def from_file(wikiglean, tmp_path, store_path):
    (dump := tmp_path / "dump.json").write_text(dump_text(*ENTITIES))
    build_index([dump], index := tmp_path / "index.sqlite")
    records = (json.dumps({"title": title, "wikitext": text}) for title, text in PAGES.items())
    (file := tmp_path / "pages.jsonl").write_text("\n".join(records))
    given = ["--offline", "--kb", index, "--db", store_path, "--readers", "tables"]
    return lambda *more: wikiglean("run", file, *given, *more)


def suggested(store_path):
    with Store.open(store_path) as store:
        return sorted(each.item for each in store.search())


@pytest.mark.parametrize(
    ("more", "read", "items"),
    [
        ([], "Read 1 page", ["Q100"]),
        (["--related", 1], "Read 2 pages", ["Q100", "Q110"]),
        (["--related", 50], "Read 3 pages", ["Q100", "Q110"]),
    ],
)
def test_it_goes_on_when_asked_within_the_limit_and_from_good_pages_only(
    from_file, store_path, more, read, items
):
    told = from_file("--title", "County 0", *more).stderr
    assert read in told
    assert ("Going on to County 1: County 0 borders County 1." in told) == bool(more)
    assert suggested(store_path) == items


def test_offline_there_must_be_pages_left_to_go_on_to(from_file):
    result = from_file("--related", 5)
    assert (result.exit_code, "needs --title" in result.stderr) == (1, True)


def test_on_a_wiki_it_also_goes_to_the_items_that_got_suggestions(
    wikiglean, session_wiki, standin, store_path
):
    linked = [f"Span {c}{n}" for c in (0, 1) for n in SPANS] + [f"Brook {n}" for n in SPANS]
    session_wiki.save_pages(dict.fromkeys(linked, "Text") | PAGES)
    standin.add(*ENTITIES, item("Q500"), item("Q501"), item("Q304"))
    given = ["--no-fetch", "--db", store_path, "--readers", "tables", *standin.options]
    told = wikiglean("run", "County 0", "--related", 2, *given).stderr
    assert "Going on to Span 00: County 0 gave suggestions for it." in told
    assert "Read 3 pages" in told
    assert suggested(store_path) == ["Q100", "Q110"]
