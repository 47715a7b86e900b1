import pytest

from tests.browser import curie


@pytest.fixture(scope="session")
def item_pages(session_wiki):
    """The stand-in has no pages of its own, so ordinary ones carry the items' names."""
    for item in (curie.CURIE, curie.PIERRE):
        session_wiki.save_page(item, "The item's statements.")


@pytest.fixture
def curie_on_wiki(wiki, item_pages):
    wiki.add(*curie.ENTITIES)
