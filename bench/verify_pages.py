"""Made-up pages, from which the verifier learns what each kind of layout is worth."""

import random
from collections.abc import Iterator
from pathlib import Path

import msgspec

from bench.verify_cases import Case
from core.wikibase import Entity, EntityId, Quantity, Statement, String, Time, Value

_PAGES_A_LAYOUT = 200
_CENTIMETRE, _GRAM = "Q174728", "Q41803"
_SYLLABLES = ["bra", "del", "fen", "gor", "hal", "kin", "lom", "mar", "nor", "pel", "ros", "tav"]


class _Layout(msgspec.Struct):
    property: str
    value: str  # which of the made-up texts the statement claims
    right: str
    lookalike: str
    wrong: float


_LAYOUTS = msgspec.toml.decode(
    Path(__file__).with_name("verify_layouts.toml").read_bytes(), type=dict[str, list[_Layout]]
)["layouts"]

# How a page names its subject, and how often such a page is about something else.
_HEADINGS = [
    *[("{subject}", 0.005)] * 4,
    ("{given} Tolm {family}", 0.05),
    ("Notes and queries concerning {subject} today", 0.15),
    ("{subject} Society", 0.6),
]
_LISTS = [
    ("P166", "<h1>{name}</h1><h2>Winners</h2><ul><li>{subject}</ul>", 0.04),
    ("P57", "<h1>Films</h1><table><tr><th>Film<th>Director<tr><td>{subject}<td>{name}", 0.02),
    ("P57", "<h1>Films</h1><h2>{subject}</h2><dl><dt>Director<dd>{name}</dl>", 0.03),
]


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
