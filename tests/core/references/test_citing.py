import pytest

from core.documents import from_wikitext
from core.documents.model import Citation
from core.documents.titles import wikipedia_page
from core.pipeline import Draft, finish
from core.references.citing import SourceCiter
from core.references.shelf import Library
from core.references.verify import THRESHOLD
from core.suggestions.model import Candidate, Evidence, Lead, Outcome, Reason
from core.suggestions.vet import vet
from core.wikibase import Reference, Snak, String, Time
from tests.support.citing import (
    ANOTHER_DAY,
    BIOGRAPHY,
    BORN,
    PROPERTIES,
    SENTENCE,
    SILENT,
    Pages,
    ada,
    identifier,
    parts,
)
from tests.support.entities import item, prop, statement
from tests.support.sites import html

A, B = "https://a.example/quill", "https://b.example/quill"
GOOD, WEAK = "https://www.britannica.com/quill", "https://www.dailymail.co.uk/quill"
ARCHIVED = f"https://web.archive.org/web/20190302101500/{A}"


def candidate(*leads, subject="Q1", born=BORN, confidence=0.5):
    citations = (lead if isinstance(lead, Citation) else Citation(url=lead) for lead in leads)
    evidence = Evidence("tables", "Writers", group="table 1", cells=("Ada Quill", "1815"))
    found = tuple(Lead("row", citation) for citation in citations)
    return Candidate(subject, statement("P569", born), evidence, confidence, leads=found)


@pytest.fixture
def cite(make_kb):
    def run(pages, *candidates, entities=None, text="", title="Writers", **library):
        kb, run.web = make_kb(*PROPERTIES, *(entities or [ada()])), Pages(pages)
        document = from_wikitext(text, wikipedia_page(title))
        drafted = Draft(document, ("tables",), list(vet(candidates, kb, "en")), [])
        return finish(drafted, kb, SourceCiter(kb, Library(run.web, **library)))

    return run


def cited(findings):
    return [parts(s.references[0]).get("P854") for s in findings.suggestions]


def test_a_page_that_states_the_fact_is_cited_and_quoted(cite):
    url = f"{A}?id=3&utm_source=wiki"
    [suggestion] = cite({url: BIOGRAPHY}, candidate(url)).suggestions
    source, row = suggestion.supports
    assert parts(source.reference) == {
        "P854": f"{A}?id=3",
        "P1476": "Ada Quill",
        "P813": "2024-05-04",
        "P1683": SENTENCE,
    }
    assert (source.checked, source.evidence.value_text) == (True, "10 December 1815")
    assert (row.checked, row.evidence.cells) == (False, ("Ada Quill", "1815"))
    assert suggestion.references == (source.reference,)
    assert suggestion.confidence >= THRESHOLD


@pytest.mark.parametrize(
    "text",
    [
        f"{SENTENCE[:-1]}, {'in a very cold winter, ' * 6}at home.",
        "Born:</p><p>10 December 1815",
        f"{'In a very cold winter, ' * 9}{SENTENCE}",
    ],
    ids=["long", "two lines", "clipped"],
)
def test_only_a_short_sentence_is_a_quotation(cite, text):
    [suggestion] = cite({A: html("Ada Quill", text)}, candidate(A)).suggestions
    assert "P1683" not in parts(suggestion.references[0])
    assert "10 December 1815" in suggestion.supports[0].evidence.passage


def test_a_page_that_is_silent_changes_nothing(cite):
    [suggestion] = cite({A: SILENT}, candidate(A, B)).suggestions
    assert (suggestion.is_sourced, suggestion.confidence) == (False, 0.5)


def test_a_refuted_fact_is_dropped_wherever_the_page_gives_it(cite):
    findings = cite({A: ANOTHER_DAY}, candidate(A), candidate())
    assert findings.suggestions == ()
    assert findings.drops[0].reason is Reason.REFUTED
    assert findings.drops[0].detail == f"{A} says “Ada Quill was born on 3 March 1817.”"


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ({A: BIOGRAPHY, B: BIOGRAPHY}, [A]),
        ({A: BIOGRAPHY, GOOD: BIOGRAPHY}, [GOOD]),
        ({WEAK: BIOGRAPHY}, [WEAK]),
        ({WEAK: BIOGRAPHY, "http://1.example": "", "http://2.example": "", A: BIOGRAPHY}, [A]),
        ({A: ANOTHER_DAY, GOOD: BIOGRAPHY}, [GOOD]),
        ({A: BIOGRAPHY, B: ANOTHER_DAY}, []),
        ({WEAK: ANOTHER_DAY}, [None]),
        ({"https://quill.fandom.com/a": BIOGRAPHY}, [None]),
        ({A: ("https://en.wikipedia.org/wiki/A", BIOGRAPHY)}, [None]),
        ({A: html("Ada Quill", SENTENCE, "From Wikipedia, the free encyclopedia")}, [None]),
        ({A: '<meta name="generator" content="MediaWiki 1.39">' + BIOGRAPHY}, [None]),
        ({A: (B, BIOGRAPHY)}, [B]),
    ],
    ids=range(12),
)
def test_which_source_is_cited(cite, pages, expected):
    assert cited(cite(pages, candidate(*pages))) == expected


def test_a_dead_page_is_cited_through_its_archive(cite):
    lead = Citation(url=A, archive_url=ARCHIVED)
    found = parts(cite({ARCHIVED: BIOGRAPHY}, candidate(lead)).suggestions[0].references[0])
    assert (found["P854"], found["P1065"], found["P2960"]) == (A, ARCHIVED, "2019-03-02")
    assert cited(cite({A: BIOGRAPHY}, candidate(lead))) == [A]
    assert cite.web.asked == [A]


@pytest.mark.parametrize("link", [B, ARCHIVED.replace(A, B)])
def test_a_false_archive_link_is_not_followed(cite, link):
    assert cited(cite({link: BIOGRAPHY}, candidate(Citation(url=A, archive_url=link)))) == [None]


def test_a_doi_and_a_known_work_are_named(cite):
    by_doi = cite({"https://doi.org/10.1/ab": BIOGRAPHY}, candidate(Citation(doi="10.1/ab")))
    assert parts(by_doi.suggestions[0].references[0])["P356"] == "10.1/AB"
    by_site = cite({GOOD: BIOGRAPHY}, candidate(GOOD))
    assert parts(by_site.suggestions[0].references[0])["P248"] == "Q5375741"


def known(*urls, **qualifiers):
    references = [Reference((Snak("P854", String(url), "url"),)) for url in urls]
    return [ada(P569=statement("P569", BORN, references=references, **qualifiers))]


def test_a_known_statement_gains_a_reference_only_if_it_has_none(cite):
    [suggestion] = cite({A: BIOGRAPHY}, candidate(A, confidence=1), entities=known()).suggestions
    assert suggestion.outcome is Outcome.REFERENCE
    assert suggestion.confidence < 1
    assert cite({A: BIOGRAPHY}, candidate(A), entities=known(B)).suggestions == ()
    assert cite.web.asked == []


def test_a_reference_must_cover_the_qualifiers_that_the_item_has(cite):
    entities = [*known(P19="Q2"), item("Q2", "Northfield")]
    assert cite({A: BIOGRAPHY}, candidate(A), entities=entities).suggestions == ()


def test_a_page_that_has_moved_is_not_added_again(cite):
    reference = Reference((Snak("P854", String(A), "url"),))
    entities = [ada(P569=statement("P569", Time.of(1815), references=[reference]))]
    assert cited(cite({A: (B, BIOGRAPHY)}, candidate(A), entities=entities)) == [A]


def test_one_page_serves_a_whole_table(cite):
    entities = [ada(), item("Q2", "Ben Marsh", P570=Time.of(1880))]
    page = html("Writers", SENTENCE, "Ben Marsh was born on 2 May 1820.")
    second = candidate(subject="Q2", born=Time.of(1820, 5, 2))
    assert cited(cite({A: page}, candidate(A), second, entities=entities)) == [A, A]
    assert cite.web.asked == [A]


def test_the_steps_go_outwards_until_the_budget_is_spent(cite):
    general, own, record = "https://c.example/list", "https://d.example/a", "https://e.example/7"
    database = prop("P9", "id", "external-id", P1630="https://e.example/$1", P9073="Q9")
    article = from_wikitext(f"Born in 1815.<ref>{own}</ref>", wikipedia_page("Ada Quill"))
    given = {
        "entities": [ada(P9=identifier("P9", "7")), database],
        "text": f"== External links ==\n* [{general} Writers]",
        "articles": lambda _: [article],
    }
    pages = {record: html("Record 7", "Born: 10 December 1815")}
    found = parts(cite(pages, candidate(A), **given).suggestions[0].references[0])
    assert cite.web.asked == [A, general, own, record]
    assert (found["P248"], found["P9"], found["P854"]) == ("Q9", "7", record)
    assert cited(cite(pages, candidate(A), budget=2, **given)) == [None]
    assert cite.web.asked == [A, general]


def test_in_its_own_article_the_footnote_after_the_value_comes_first(cite):
    others = "".join(f"<ref>https://{number}.example/a</ref>" for number in range(12))
    text = f"She wrote.{others}\n\nShe was born on December 10, 1815.<ref>{A}</ref>"
    assert cited(cite({A: BIOGRAPHY}, candidate(), text=text, title="Ada Quill", budget=1)) == [A]
