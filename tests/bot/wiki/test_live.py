import json

import pytest

from core.documents.model import Link
from core.errors import InputError, WikigleanError
from core.kb import Target
from core.linking.links import resolve_links
from core.suggestions.model import Reason
from core.wikibase import String
from core.wikibase.json import statement_to_json
from tests.support.entities import item, statement
from tests.support.wikibase_standin import new_statement_id

TITLE = "Café & bar/Terrace?"


@pytest.fixture(scope="module")
def revisions(session_wiki):
    save = session_wiki.save_page
    old, new = save(TITLE, "Old text"), save(TITLE, "New {{#expr: 6*7}}")
    save("The café", f"#REDIRECT [[{TITLE}]]")
    save("Menu", f"#REDIRECT [[{TITLE}#Menu]]")
    save("Barista", f"#REDIRECT [[{TITLE}#Staff]]")
    save("Mercury", "__DISAMBIG__")
    save("Merkur", "#REDIRECT [[Mercury]]")
    save("No item", "Text")
    return old, new


@pytest.mark.parametrize(
    "source",
    [
        TITLE,
        "café_&_bar/Terrace?",
        "The café",
        "{url}/index.php/Caf%C3%A9_%26_bar/Terrace%3F#Menu",
        "{url}/index.php?title=The+caf%C3%A9",
    ],
)
def test_a_page_comes_rendered_with_its_revision(wiki, live, revisions, source):
    raw = live.page(source.format(url=wiki.url))
    page = raw.page
    assert (page.title, page.site, page.language) == (TITLE, "enwiki", "en")
    assert (page.revision, raw.format) == (revisions[1], "html")
    assert page.url == f"{wiki.url}/index.php/Caf%C3%A9_%26_bar/Terrace%3F"
    assert ">42<" in raw.content and "data-mw" in raw.content


def test_a_permalink_gives_that_revision(wiki, live, revisions):
    raw = live.page(f"{wiki.url}/index.php?title=Whatever&oldid={revisions[0]}")
    assert (raw.page.title, raw.page.revision) == (TITLE, revisions[0])
    assert "Old text" in raw.content


def test_a_page_by_its_id(wiki, live):
    assert live.page(f"{wiki.url}/index.php?curid=1").page.title == "Main Page"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Nowhere", "has no page 'Nowhere'"),
        ("Special:Version", "Special:Version"),
        ("{url}/index.php?oldid=999999", "has no revision 999999"),
        ("{url}/index.php?curid=999999", "no page with the id"),
        ("http://localhost/wiki/A", "which --wiki-api names"),
    ],
)
def test_a_page_that_cannot_be_had(wiki, live, source, message):
    with pytest.raises(InputError, match=message):
        live.page(source.format(url=wiki.url))


def test_another_wiki_does_not_imply_wikidata(connect):
    with pytest.raises(WikigleanError, match="--wikibase-api"):
        connect(wikibase_api=None).entities(["Q1"])


def test_titles_of_another_site_are_not_looked_up(live):
    with pytest.raises(InputError, match="from dewiki"):
        live.kb.pages("dewiki", ["Köln"])


def test_the_wiki_tells_where_titles_lead(wiki, connect, revisions):
    wiki.add(item("Q1", enwiki=TITLE), item("Q2", enwiki="Barista"))
    expected = {
        TITLE: Target("Q1"),
        "The café": Target("Q1", TITLE),
        "Menu": Target("Q1", TITLE, "Menu"),
        "Barista": Target("Q2"),
        "No item": Target(),
    }
    titles = [*expected, "Nowhere", "A|B"]
    assert connect().kb.pages("enwiki", titles) == expected
    assert [request.action for request in wiki.requests] == ["query", "query", "wbgetentities"]
    again = connect().kb
    assert again.pages("enwiki", titles) == expected
    assert list(again.entities(["Q1", "Q2"])) == ["Q1", "Q2"]
    assert len(wiki.requests) == 3


def test_a_redirect_to_a_cached_page_keeps_its_item(wiki, live, revisions):
    wiki.add(item("Q1", enwiki=TITLE))
    live.kb.pages("enwiki", [TITLE])
    assert live.kb.pages("enwiki", ["The café"]) == {"The café": Target("Q1", TITLE)}


def test_disambiguation_pages_need_no_item_to_be_known(live, revisions):
    links = resolve_links(live.kb, "enwiki", [Link(0, 0, "Mercury"), Link(0, 0, "Merkur")])
    assert [linked.problem for linked in links.values()] == [Reason.NOT_A_TOPIC] * 2


def test_long_titles_go_in_batches(wiki, live):
    assert live.kb.pages("enwiki", [f"{'Я' * 100} {number}" for number in range(101)]) == {}
    assert len([request for request in wiki.requests if "titles" in request.parameters]) == 3


def test_entities_merged_missing_and_malformed(wiki, live):
    wiki.add(item("Q1", "One"))
    wiki.merge("Q2", "Q1")
    found = live.kb.entities(["Q2", "Q404", "banana"])
    assert {key: entity.id for key, entity in found.items()} == {"Q2": "Q1"}


def test_a_reply_that_was_cut_off_is_asked_for_in_parts(standin, live):
    ids = [f"Q{number}" for number in range(1, 11)]
    standin.add(*map(item, ids))
    standin.front.repository.most_in_a_reply = 3
    assert list(live.entities(ids)) == ids


def test_fresh_reads_pass_the_cache(wiki, live):
    wiki.add(item("Q1", "Before"))
    live.kb.entity("Q1")
    wiki.add(item("Q1", "After"))
    assert (live.kb.entity("Q1").label(), live.entities(["Q1"])["Q1"].label()) == (
        "Before",
        "After",
    )


def test_names_are_searched_for(standin, live):
    standin.add(
        item("Q1", "Perth"), item("Q2", "Town", aliases=["PERTH"]), item("Q3", "Perthshire")
    )
    live.kb.entity("Q1")
    assert live.kb.named(["Perth", "Nowhere"], "en") == {"Perth": ["Q1", "Q2"]}


def test_a_search_that_was_cut_short_proves_nothing(standin, live):
    standin.add(item("Q1", "Perth"), *(item(f"Q{n}", f"Perth {n}") for n in range(2, 60)))
    assert live.kb.named(["Perth"], "en") == {}


def test_holders_of_a_value(standin, live):
    standin.add(item("Q1", P214="113230702"))
    assert [holder.id for holder in live.kb.holders("P214", String("113230702"))] == ["Q1"]


def test_the_item_of_a_project(standin, live):
    assert (live.project_item("enwiki"), live.project_item("xxwiki")) == ("Q328", None)


def test_a_revision_with_the_item_before_and_after(wiki, live):
    wiki.add(item("Q1", "One"))
    claim = statement_to_json(statement("P31", "Q328", id=new_statement_id("Q1")))
    wiki.account("Editor").write(action="wbsetclaim", claim=json.dumps(claim), summary="why")
    first, second = (live.revision(revision["revid"]) for revision in wiki.history("Q1")[-2:])
    assert (second.user, second.summary[-5:]) == ("Editor", ", why")
    assert (second.before, second.after.targets("P31")) == (first.after, ["Q328"])


def test_labels_fall_back(wiki, live):
    wiki.add(item("Q1", "One"), item("Q2", "Zwei", language="de"), item("Q3"))
    assert live.labels(["Q1", "Q2", "Q3"], "de") == {"Q1": "One", "Q2": "Zwei"}


def test_a_revision_that_is_not_an_items(live, revisions):
    assert (live.revision(revisions[0]), live.revision(999_999)) == (None, None)
