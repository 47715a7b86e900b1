import pytest

from core.documents.model import Link, Page
from core.errors import InputError
from core.kb import KnowledgeBase
from core.kb.build import build_index
from core.linking.links import Linked, page_item, resolve_links
from core.suggestions.model import Reason
from tests.support.entities import dump_text, item

INDIRECT, NOT_A_TOPIC = Reason.INDIRECT_LINK, Reason.NOT_A_TOPIC
UNRESOLVED = Linked(None, Reason.UNRESOLVED)


def resolve(kb, site="enwiki", **fields):
    link = Link(0, 1, **fields)
    return resolve_links(kb, site, iter([link]))[link]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"title": "Band"}, Linked("Q1")),
        ({"item": "Q1"}, Linked("Q1")),
        ({"title": "Singer"}, Linked("Q2")),
        ({"title": "Band", "fragment": "Members"}, Linked("Q1", INDIRECT)),
        ({"title": "BAND"}, Linked("Q1", INDIRECT)),
        ({"title": "Band", "missing": True}, UNRESOLVED),
        ({"title": "Nowhere"}, UNRESOLVED),
        ({"url": "https://example.org"}, UNRESOLVED),
        ({"title": "Band", "site": None}, UNRESOLVED),
        ({"title": "List of bands"}, Linked(None, NOT_A_TOPIC)),
        ({"title": "Bands"}, Linked(None, NOT_A_TOPIC)),
    ],
)
def test_links(make_kb, fields, expected):
    redirects = {"Singer": "Band#Members", "BAND": "Band#Tour", "Bands": "List of bands"}
    kb = make_kb(item("Q1", enwiki="Band"), item("Q2", enwiki="Singer"), redirects=redirects)
    assert resolve(kb, **fields) == expected


@pytest.mark.parametrize(
    ("redirect", "title", "same"),
    [
        ("An alias", "Anything", True),
        ("A.C. Milan", "AC Milan", True),
        ("Gdansk", "Gdańsk", True),
        ("Fyodor Dostoevsky", "Fyodor Dostoyevsky", True),
        ("Anaconda (film)", "Anaconda (1997 film)", True),
        ("Anaconda (U.S. film)", "Anaconda", True),
        ("Atlanta, Georgia", "Atlanta", True),
        ("Anaconda (soundtrack)", "Anaconda (1997 film)", False),
        ("Anaconda (2004 film)", "Anaconda (1997 film)", False),
        ("Anaconda (film series)", "Anaconda (1997 film)", False),
        ("Anaconda 2", "Anaconda", False),
        ("Henry (season 2)", "Henry (season 1)", False),
        ("Aberdeen (district)", "Aberdeen", False),
        ("Left back", "Defender", False),
        ("Anna Ivanova", "Anna Ivanov", False),
        ("Robert Smith Jr.", "Robert Smith Sr.", False),
        ("Louis XXVIII", "Louis XXXVIII", False),
        ("1.5 km race", "15 km race", False),
        ("KUES", "KUED", False),
        ("C++", "C", False),
        ("!!!", "???", False),
        ("バス", "パス", False),
    ],
)
def test_a_redirect_must_be_another_name(make_kb, redirect, title, same):
    target = item("Q1", aliases=["an alias"], description="film made in Georgia", enwiki=title)
    kb = make_kb(target, redirects={redirect: title})
    assert resolve(kb, title=redirect) == Linked("Q1", None if same else INDIRECT)


@pytest.mark.parametrize(
    ("language", "title", "fields", "is_topic"),
    [
        ("en", "Mercury", {"P31": "Q4167410"}, False),
        ("en", "Episodes", {"P31": "Q2"}, False),
        ("en", "Mercury", {"description": "Wikimedia disambiguation page"}, False),
        ("en", "Mercury (disambiguation)", {}, False),
        ("en", "Category:Planets", {}, False),
        ("en", "Queen discography", {}, False),
        ("de", "Liste der Brücken", {}, False),
        ("de", "Bank", {"description": "Wikimedia-Begriffsklärungsseite"}, False),
        ("es", "Anexo:Puentes", {}, False),
        ("fr", "Liste d'écrivains", {}, False),
        ("fr", "Mercure", {"description": "page d’homonymie de Wikimédia"}, False),
        ("it", "Ponti di Roma", {"description": "lista di un progetto Wikimedia"}, False),
        ("it", "Ponti di Roma", {"enwiki": "List of bridges in Rome"}, False),
        ("ja", "橋の一覧", {}, False),
        ("ru", "Список мостов", {}, False),
        ("en", "Bridges", {"P31": ["Q13406463", "Q12280"]}, False),
        ("en", "President of Ireland", {"P31": ["Q2", "Q4164871"]}, True),
        ("en", "Schindler's List", {}, True),
        ("en", "Jimmy Wales", {"description": "Wikipedia co-founder"}, True),
        ("fr", "Liste noire", {}, True),
        ("ru", "Список Шиндлера", {}, True),
    ],
)
def test_pages_about_no_one_thing(make_kb, language, title, fields, is_topic):
    site = f"{language}wiki"
    page = item("Q1", language=language, **{site: title}, **fields)
    kb = make_kb(page, item("Q2", "list of episodes", P279="Q13406463"))
    expected = Linked("Q1", None if is_topic else NOT_A_TOPIC)
    assert resolve(kb, site, title=title) == expected
    assert page_item(kb, Page(title, language, site)) == expected


def test_a_page_may_name_its_own_item(make_kb):
    kb = make_kb(item("Q1", enwiki="Old title"), item("Q2"))
    assert page_item(kb, Page("Old title", site="enwiki", item="Q2")) == Linked("Q2")
    assert page_item(kb, Page("Old title")) == UNRESOLVED


def test_a_link_may_name_another_wiki(tmp_path):
    (tmp_path / "dump.json").write_text(dump_text(item("Q1", itwiki="Roma", nlwiki="Rome")))
    build_index([tmp_path / "dump.json"], tmp_path / "index.sqlite")
    kept, left_out = Link(0, 1, "Roma", site="itwiki"), Link(0, 1, "Rome", site="nlwiki")
    with KnowledgeBase.open(tmp_path / "index.sqlite") as kb:
        assert resolve_links(kb, None, [kept, left_out]) == {
            kept: Linked("Q1"),
            left_out: UNRESOLVED,
        }
        with pytest.raises(InputError, match="--wiki nlwiki"):
            resolve_links(kb, "nlwiki", [Link(0, 1, "Rome")])
