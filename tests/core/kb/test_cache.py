import pytest

from core.kb.cache import Cache, Fetchers, Match, Title
from core.wikibase import String
from tests.support.entities import item, prop

DAY = 24 * 3600


class World:
    """The wikis, and a log of what they were asked."""

    def __init__(self, *entities):
        self.known = {entity.id: entity for entity in entities}
        self.asked = []

    def entities(self, ids):
        self.asked.append(list(ids))
        return {key: self.known[key] for key in ids if key in self.known}

    def titles(self, site, titles):
        self.asked.append(list(titles))
        return {title: Title() for title in titles if self.entities_of_pages(site, [title])}

    def entities_of_pages(self, site, titles):
        linked = (entity for entity in self.known.values() if site in entity.sitelinks)
        return [entity for entity in linked if entity.sitelinks[site].title in titles]

    def search(self, name, language):
        self.asked.append(name)
        return [Match(key, name, language) for key, e in self.known.items() if e.label() == name]

    def holders(self, property_id, value):
        self.asked.append(value)
        return [key for key, entity in self.known.items() if value in entity.values(property_id)]


@pytest.fixture
def world():
    return World(
        item("Q1", "Ada", enwiki="Ada", P31="Q5", P214="123"),
        item("Q5", "human", P279="Q6"),
        item("Q6", "being", P279="Q5"),
        prop("P19"),
    )


@pytest.fixture
def reopen(world, tmp_path, monkeypatch):
    fetchers = Fetchers(*(getattr(world, name) for name in Fetchers._fields))
    opened = []

    def reopen(day=0):
        monkeypatch.setattr("core.kb.cache.time", lambda: day * DAY)
        world.asked.clear()
        opened.append(Cache(tmp_path / "cache.sqlite", fetchers, DAY))
        return opened[-1]

    yield reopen
    for cache in opened:
        cache.close()


def ask_everything(kb):
    return (
        {title: target.item for title, target in kb.pages("enwiki", ["Ada", "Nobody"]).items()},
        list(kb.entities(["Q1", "Q404"])),
        kb.named(["Ada", "Nobody"], "en"),
        [holder.id for holder in kb.holders("P214", String("123"))],
    )


def test_answers_and_misses_are_kept(world, reopen):
    expected = ({"Ada": "Q1"}, ["Q1"], {"Ada": ["Q1"]}, ["Q1"])
    assert ask_everything(reopen()) == expected
    assert (ask_everything(reopen(0.9)), world.asked) == (expected, [])


def test_nothing_outlives_its_age(world, reopen):
    ask_everything(reopen())
    del world.known["Q1"]
    kb = reopen(1.1)
    assert kb.at_hand(["Q1"]) == {}
    assert ask_everything(kb) == ({}, [], {}, [])


@pytest.mark.parametrize(("days", "kept"), [(6, ["Q5", "P19"]), (8, [])])
def test_classes_and_properties_last_longer(reopen, days, kept):
    reopen().entities(["Q1", "Q5", "P19"])
    assert list(reopen(days).at_hand(["Q1", "Q5", "P19"])) == kept


def test_a_request_takes_along_what_will_be_needed(world, reopen):
    kb = reopen()
    kb.entity("Q1")
    kb.entity("P19")
    kb.entity("Q404")
    assert kb.is_a("Q1", ["Q6"])
    assert len(world.asked) == 3


def test_an_entity_at_hand_does_not_make_its_name_unique(world, reopen):
    world.known["Q2"] = item("Q2", "Ada")
    kb = reopen()
    kb.entity("Q1")
    assert kb.named(["Ada"], "en") == {"Ada": ["Q1", "Q2"]}


def test_a_search_in_one_language_does_not_undo_another(reopen):
    kb = reopen()
    assert [kb.named(["Ada"], code) for code in ("de", "fr", "de")] == [{"Ada": ["Q1"]}] * 3


def test_a_fetch_that_fails_is_not_a_miss(world, reopen):
    known, world.known = world.known, None
    with pytest.raises(TypeError):
        reopen().entity("Q1")
    world.known = known
    assert reopen().entity("Q1").label() == "Ada"


def test_a_file_that_is_no_cache_is_replaced(reopen, tmp_path):
    (tmp_path / "cache.sqlite").write_text("junk" * 100)
    assert reopen().entity("Q1").label() == "Ada"
