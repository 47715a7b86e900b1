"""Short ways to make the records of `core.suggestions`."""

from core.documents.model import Page
from core.suggestions.model import Evidence, Findings, Outcome, Suggestion, Support
from core.wikibase import EntityId, Reference, Snak, String, Time

PAGE = Page("List of bridges", site="enwiki")
EVIDENCE = Evidence(
    "tables",
    PAGE.title,
    url="https://en.wikipedia.org/w/index.php?oldid=7",
    group="table 1",
    header=("Bridge", "Crosses"),
    cells=("Tower Bridge", "Thames"),
    subject_column=0,
    value_column=1,
    site=PAGE.site,
)
PROVENANCE = Reference((Snak("P143", EntityId("Q328"), "wikibase-item"),))


def web_reference(url, retrieved=2026):
    retrieval = Snak("P813", Time.of(retrieved, 1, 2), "time")
    return Reference((Snak("P854", String(url), "url"), retrieval))


def suggestion(item, statement, *references, outcome=Outcome.NEW, confidence=0.95, **fields):
    supports = tuple(Support(reference, EVIDENCE) for reference in references or [PROVENANCE])
    return Suggestion(item, statement, outcome, confidence, supports, **fields)


def save(store, *suggestions, drops=()):
    """Store records as one page of a new run; returns what was new."""
    return store.runs.save(
        store.runs.start("test"), Findings(PAGE, ("tables",), suggestions, drops)
    )
