"""From text to items, and from a corpus to recommendations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.documents import from_wikitext
from core.documents.model import Page
from core.documents.titles import wikipedia_page
from core.related.articles import Article, read_article
from core.related.mentions import count_mentions
from core.related.recommender import Recommender
from tests.support.entities import item
from tests.support.painters import ANN, BEN, ENTITIES, TOWN

NAMESAKES = [
    item("Q301", "Birch", enwiki="Birch"),
    item("Q302", "January", enwiki="January"),
    item("Q303", "Nice", enwiki="Nice"),
    item("Q304", "Bank of Lucca"),
    item("Q305", "Sam Smith"),
    item("Q306", "Sam Smith"),
    item("Q307", "Red Sky", enwiki="Red Sky (film)"),
    item("Q308", "apple", enwiki="Apple"),
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Painter Ann Abbot's show opens in Lucca.", {ANN: 1, TOWN: 1}),
        ("Ben Birch spoke. Birch was late.", {BEN: 2}),
        ("The Bank of Lucca closed.", {"Q304": 1}),
        ("Ann Abbot and Ben Birch met.", {ANN: 1, BEN: 1}),
        ("Mario Lucca sang in January.", {}),
        ("Nice work, and a nice day.", {}),
        ("Sam Smith saw Red Sky at Apple.", {}),
    ],
)
def test_only_sure_names_are_linked(make_kb, text, expected):
    assert count_mentions(make_kb(*ENTITIES, *NAMESAKES), text, Page("")) == expected


def test_a_wiki_page_is_about_its_own_item_first(make_kb):
    document = from_wikitext("She lived in [[Lucca|a town]].", wikipedia_page("Ann Abbot"))
    items = read_article(1, "Ann Abbot", document, make_kb(*ENTITIES)).items
    assert items[ANN] == 1 > items[TOWN] > 0


def test_a_statement_relates_articles_with_no_word_in_common(make_kb):
    articles = [Article("a", "", "oils", items={ANN: 1}), Article("b", "", "clay", items={BEN: 1})]
    [found] = Recommender([*articles, Article("c", "", "rain")], make_kb(*ENTITIES)).related(0, 5)
    assert found.explanation == "Ann Abbot was married to Ben Birch. Read more about Ben Birch."


def test_shared_words_are_in_both_texts():
    texts = ["The Volcano has hopes and plans.", "A volcano, hopping, with a plane."]
    [found] = Recommender([Article(n, "", text) for n, text in enumerate(texts)]).related(0, 1)
    assert (found.explanation, found.basis) == ("Both use these words: Volcano.", "words")


def test_topics_relate_articles_through_a_third():
    texts = ["lava", "magma", *["lava magma"] * 4]
    texts += [f"topic{n} theme{n}" for n in range(34) for _ in range(3)]
    recommender = Recommender([Article(n, "", text) for n, text in enumerate(texts)])
    found = {each.article.id: each for each in recommender.related(0, 5)}
    assert found[1].score > 0.4
    assert found[1].explanation is None


@given(st.lists(st.text("abé 語.", max_size=12), min_size=1, max_size=25), st.integers(1, 30))
def test_scores_are_ordered_shares_and_nothing_is_related_to_itself(texts, top):
    articles = [Article(n, "", text) for n, text in enumerate([*texts, "word"])]
    found = Recommender(articles).related(0, top)
    scores = [each.score for each in found]
    assert scores == sorted(scores, reverse=True)[:top]
    assert all(0 < each.score <= 1 and each.article.id != 0 for each in found)
