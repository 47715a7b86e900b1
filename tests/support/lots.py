"""Groups of suggestions, and decisions on them."""

from itertools import count

from msgspec.structs import replace

from core.suggestions.model import State, Support
from core.suggestions.store import Decision
from tests.support.entities import statement
from tests.support.suggestions import EVIDENCE, PROVENANCE, save, suggestion, web_reference

_items = count(1000)


def lot(store, size, key="P177", site=None, confidence=0.9, **evidence):
    """Store so many suggestions from one column, each for an item of its own."""
    made = []
    for _ in range(size):
        item = f"Q{next(_items)}"
        reference = web_reference(f"https://{site}/{item}") if site else PROVENANCE
        support = Support(reference, replace(EVIDENCE, **evidence), checked=bool(site))
        found = suggestion(item, statement(key, "Q2"), confidence=confidence)
        made.append(replace(found, supports=(support,)))
    save(store, *made)
    return made


def decide(store, suggestions, state=State.REJECTED, user="Editor", **more):
    with store.decisions.transaction():
        for each in suggestions:
            store.decisions.record(Decision(each.id, state, user, **more))


def states(store, suggestions):
    return {store.get(each.id).state for each in suggestions}
