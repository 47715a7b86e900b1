"""Made-up pages, from which the verifier learns what each kind of layout is worth.

No open data set labels fact boxes, so each layout here comes with lookalikes that state something
else. `wrong` is how often the page means the other thing: an assumption, not a measurement.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from bench.verify_cases import Case
from core.wikibase import Entity, EntityId, Quantity, Statement, String, Time, Value

_PAGES_A_LAYOUT = 200
_CENTIMETRE, _GRAM = "Q174728", "Q41803"
_SYLLABLES = ["bra", "del", "fen", "gor", "hal", "kin", "lom", "mar", "nor", "pel", "ros", "tav"]


class _Layout(NamedTuple):
    property: str
    value: str  # the name of one of `_values`
    right: str
    lookalike: str
    wrong: float


def _field(label: str, text: str) -> str:
    return f"<dl><dt>{label}</dt><dd>{text}</dd></dl>"


_LAYOUTS = [
    _Layout("P569", "year", _field("Born", "{year}"), _field("Born", "{year} (disputed)"), 0.01),
    _Layout("P19", "name", _field("Birthplace", "{name}"), _field("Born", "to {name}"), 0.01),
    _Layout("P2048", "length", _field("Height", "{length} cm"), _field("Height", "{length} cm (plinth)"), 0.01),
    _Layout("P2048", "length", _field("Height", "{length}"), _field("Height", "{length} hands"), 0.3),
    _Layout("P571", "year", _field("Built", "c. {year}"), _field("Built", "c. {year} (annex)"), 0.15),
    _Layout("P571", "year", _field("Date", "{year}"), _field("Date", "{year} (of the photograph)"), 0.06),
    _Layout("P131", "name", _field("County", "{name}"), _field("Address", "{name}, 4 Mill Lane"), 0.06),
    _Layout("P136", "noun", _field("Genre", "Dark {Noun}"), _field("Genre", "Mock {Noun}"), 0.1),
    _Layout("P57", "name", _field("Film director", "{name}"), _field("Casting director", "{name}"), 0.3),
    _Layout("P569", "year", "<p>({year}–{later})</p>", "<p>({year}–{later}), the firm</p>", 0.02),
    _Layout("P571", "year", "<p>({year}–{later})</p>", "<p>({year}–{later}), the sitter</p>", 0.3),
    _Layout("P571", "year", "<p>{year}</p>", "<p>Exhibition, {year}</p>", 0.12),
    _Layout("P186", "noun", "<p>Ink on {noun}</p>", "<p>Study of {noun}</p>", 0.1),
    _Layout("P136", "noun", "{filler}<ul><li>{noun}</li></ul>", "{filler}<ul><li>Shop, {noun}</li></ul>", 0.25),
    _Layout("P2048", "length", "<p>{length} × 3 cm</p>", "<p>{length} × 3 cm, width first</p>", 0.06),
    _Layout("P2067", "mass", "<p>{length} g</p>", "<p>{length} g, with its case</p>", 0.08),
    _Layout("P217", "code", "<p>{code}</p>", "<p>Negative, {code}</p>", 0.1),
    _Layout("P131", "name", "<p>Mill Lane, {name}</p>", "<p>Photograph, {name}</p>", 0.15),
    _Layout("P17", "country", "<p>Salem, OR 97301</p>", "<p>Donations: Salem, OR 97301</p>", 0.08),
    _Layout("P195", "site", "<p>From the collection</p>", "<p>Lent to the collection</p>", 0.06),
    _Layout("P1476", "title", "", "<p>A description, as the work has no title</p>", 0.02),
    _Layout("P571", "year", "<p>The hall was built in {year}.</p>", "<p>The annex was built in {year}.</p>", 0.3),
    _Layout("P570", "day", "<p>May 5, {year}</p><p>{subject} died on May 3.</p>", "<p>May 5, {year}</p><p>{subject} died on May 3, years ago.</p>", 0.04),
    _Layout("P54", "name", "<table><tr><th>No.<th>Club<tr><td>1<td>{name}</table>", "<table><tr><th>Opponent<th>Club<tr><td>1<td>{name}</table>", 0.15),
    _Layout("P2048", "length", "<p>It is {length} cm high.</p>", "<p>It has a door {length} cm high.</p>", 0.08),
    _Layout("P742", "code", "<p>{subject} used the pseudonym {code}.</p>", "<p>{subject} mocked the pseudonym {code}.</p>", 0.08),
]  # fmt: skip

# How a page names its subject, and how often such a page is about something else.
_HEADINGS = [
    ("{subject}", 0.005),
    ("{subject}", 0.005),
    ("{subject}", 0.005),
    ("{given} Tolm {family}", 0.05),
    ("Notes and queries concerning {subject} today", 0.3),
]
_LISTS = [
    ("P166", "<h1>{name}</h1><h2>Winners</h2><ul><li>{subject}</ul>", 0.04),
    ("P57", "<h1>Films</h1><table><tr><th>Film<th>Director<tr><td>{subject}<td>{name}</table>", 0.02),
    ("P57", "<h1>Films</h1><h2>{subject}</h2>" + _field("Director", "{name}"), 0.03),
]  # fmt: skip


def made_up_cases() -> Iterator[Case]:
    """The same cases on every run."""
    chance = random.Random(0)
    for _ in range(_PAGES_A_LAYOUT):
        for layout in _LAYOUTS:
            heading, other_subject = chance.choice(_HEADINGS)
            is_lookalike = chance.random() < layout.wrong
            body = layout.lookalike if is_lookalike else layout.right
            html = f"<title>{heading} | {{site}}</title><h1>{heading}</h1>{body}"
            is_true = not is_lookalike and chance.random() >= other_subject
            yield _case(chance, layout.property, layout.value, html, is_true)
        for property_id, html, namesake in _LISTS:
            yield _case(chance, property_id, "name", html, chance.random() >= namesake)


def _case(chance: random.Random, property_id: str, kind: str, html: str, is_true: bool) -> Case:
    given, family, name, noun, site = (
        "".join(chance.sample(_SYLLABLES, 3)).title() for _ in range(5)
    )
    year, length = chance.randrange(1850, 1950), chance.randrange(20, 400)
    texts = {
        "subject": f"{given} {family}", "given": given, "family": family, "name": name,
        "noun": noun.lower(), "Noun": noun, "site": f"{site} Museum", "country": "United States",
        "year": year, "later": year + 60, "length": length, "code": f"{year}.{length}",
        "filler": "<p>More</p>" * 12,
    }  # fmt: skip
    literals: dict[str, Value] = {
        "year": Time.of(year),
        "day": Time.of(year, 5, 3),
        "length": Quantity.of(length, _CENTIMETRE),
        "mass": Quantity.of(length, _GRAM),
        "code": String(str(texts["code"])),
        "title": String(str(texts["subject"])),
    }
    entities = () if kind in literals else (Entity("Q2", {"en": str(texts[kind])}),)
    statement = Statement(property_id, literals.get(kind, EntityId("Q2")))
    item = Entity("Q1", {"en": str(texts["subject"])})
    return Case("made up", "", html.format(**texts).encode(), item, statement, entities, is_true)
