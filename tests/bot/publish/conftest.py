import pytest

from core.suggestions.model import State
from core.suggestions.store import Decision
from tests.support.entities import item, prop
from tests.support.suggestions import save


@pytest.fixture
def bridges(wiki):
    """Q1 to Q3 are bridges, which may cross (P177) the rivers Q11 and Q12."""
    wiki.add(*(item(f"Q{number}") for number in (1, 2, 3, 11, 12)), prop("P177", "crosses"))
    return wiki


@pytest.fixture
def approve(store):
    def approve(*suggestions):
        save(store, *suggestions)
        for each in suggestions:
            store.decisions.record(Decision(each.id, State.APPROVED, "Reviewer"))
        return suggestions

    return approve


@pytest.fixture
def upload(wikiglean, bridges, store, store_path):
    options = ("--db", store_path, "--rate", 60_000, *bridges.options)
    return lambda *more: wikiglean("upload", *options, *more)
