"""An item, and a suggestion of each kind for it. The passages were written for these tests."""

from core.documents.model import Page
from core.suggestions.model import Evidence, Findings, Outcome, Suggestion, Support
from core.wikibase import Monolingual, Reference, Snak, Time
from tests.support.entities import item, prop, statement
from tests.support.suggestions import PROVENANCE, web_reference

CURIE = "Q7186"
PIERRE = "Q37463"
LIST = "List of Nobel laureates"
BIOGRAPHY = "https://example.org/people/marie-curie"

LABELS = {
    CURIE: "Marie Curie",
    PIERRE: "Pierre Curie",
    "Q90": "Paris",
    "Q270": "Warsaw",
    "Q328": "English Wikipedia",
    "Q38104": "Nobel Prize in Physics",
    "Q44585": "Nobel Prize in Chemistry",
    "Q209842": "University of Paris",
    "Q388949": "Passy",
    "P19": "place of birth",
    "P20": "place of death",
    "P69": "educated at",
    "P166": "award received",
    "P569": "date of birth",
    "P585": "point in time",
}

BORN_IN_WARSAW = statement("P19", "Q270", id=f"{CURIE}$00000000-0000-4000-8000-000000000001")
BORN_IN_1867 = statement("P569", Time.of(1867), id=f"{CURIE}$00000000-0000-4000-8000-000000000002")
DIED_IN_PARIS = statement("P20", "Q90", id=f"{CURIE}$00000000-0000-4000-8000-000000000003")

ENTITIES = [
    *(item(key, label) for key, label in LABELS.items() if key[0] == "Q" and key != "Q328"),
    *(prop(key, LABELS[key]) for key in ("P19", "P20", "P69", "P166")),
    prop("P569", LABELS["P569"], "time"),
    item(CURIE, LABELS[CURIE], P19=BORN_IN_WARSAW, P569=BORN_IN_1867, P20=DIED_IN_PARIS),
]


def quoted(passage, value, url=BIOGRAPHY, title="Marie Curie: a short life"):
    """A checked outside source, with `value` marked in its passage."""
    start = passage.index(value)
    marks = ((start, start + len(value)),)
    evidence = Evidence("prose", title, url=url, passage=passage, marks=marks)
    titled = Snak("P1476", Monolingual(title, "en"), "monolingualtext")
    return Support(Reference((*web_reference(url).snaks, titled)), evidence, checked=True)


def listed(year, name, prize):
    """A row of a Wikipedia list."""
    evidence = Evidence(
        "tables",
        LIST,
        url="https://en.wikipedia.org/wiki/List_of_Nobel_laureates#Laureates",
        group="table 1",
        headings=("Laureates",),
        header=("Year", "Laureate", "Prize"),
        cells=(str(year), name, prize),
        subject_column=1,
        value_column=2,
        qualifier_columns=(0,),
        site="enwiki",
    )
    return Support(PROVENANCE, evidence)


def suggest(claim, confidence, *supports, outcome=Outcome.NEW, existing=None, subject=CURIE):
    return Suggestion(subject, claim, outcome, confidence, supports, existing, labels=LABELS)


def store_all(store, *suggestions, name="Curie"):
    findings = Findings(Page(LIST, site="enwiki"), ("tables",), suggestions)
    store.runs.save(store.runs.start(name), findings)


BIRTH = "Marie Curie was born Maria Skłodowska in Warsaw on 7 November 1867."
CHEMISTRY = "In 1911 she received the Nobel Prize in Chemistry for discovering radium and polonium."

NEW = suggest(
    statement("P166", "Q44585", P585=Time.of(1911)),
    0.99,
    quoted(CHEMISTRY, "Nobel Prize in Chemistry"),
    listed(1911, "Marie Curie", "Chemistry"),
)
REFINEMENT = suggest(
    statement("P569", Time.of(1867, 11, 7)),
    0.98,
    quoted(BIRTH, "7 November 1867"),
    outcome=Outcome.REFINES,
    existing=BORN_IN_1867,
)
REFERENCE = suggest(
    statement("P19", "Q270"),
    0.97,
    quoted(BIRTH, "Warsaw"),
    outcome=Outcome.REFERENCE,
    existing=BORN_IN_WARSAW,
)
CONFLICT = suggest(
    statement("P20", "Q388949"),
    0.96,
    quoted("She died on 4 July 1934 at a sanatorium in Passy, Haute-Savoie.", "Passy"),
    outcome=Outcome.CONFLICTS,
    existing=DIED_IN_PARIS,
)
PHYSICS = statement("P166", "Q38104", P585=Time.of(1903))
WIKIPEDIA_ONLY = suggest(PHYSICS, 0.995, listed(1903, "Marie Curie", "Physics"))
OF_PIERRE = suggest(PHYSICS, 0.95, listed(1903, "Pierre Curie", "Physics"), subject=PIERRE)

ALL = (NEW, REFINEMENT, REFERENCE, CONFLICT, WIKIPEDIA_ONLY, OF_PIERRE)
