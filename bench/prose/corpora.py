"""The labelled corpora, and KnowledgeNet as labelled sentences."""

import gzip
import json
from collections.abc import Iterable, Iterator
from typing import Any

from bench.data import DATA
from core.documents.model import Document, Page, Paragraph, Span, Text
from core.kb import KnowledgeBase
from core.readers.prose.extractor import Extractor
from core.readers.prose.labelled import Labelled
from core.readers.prose.reading import read_facts
from core.readers.prose.records import fact_to_json, is_asserted

Record = dict[str, Any]

# KnowledgeNet's properties: the frame, the roles of their subject and their object, and the
# Wikidata properties that count as an answer.
KNOWLEDGENET = {
    "DATE_OF_BIRTH": ("birth", "child", "date", "P569"),
    "PLACE_OF_BIRTH": ("birth", "child", "place", "P19"),
    "DATE_OF_DEATH": ("death", "deceased", "date", "P570"),
    "PLACE_OF_RESIDENCE": ("residence", "resident", "place", "P551"),
    "NATIONALITY": ("nationality", "person", "country", "P27"),
    "EDUCATED_AT": ("education", "student", "school", "P69"),
    "EMPLOYEE_OR_MEMBER_OF": ("employment", "employee", "employer", "P108 P463 P54"),
    "POLITICAL_AFFILIATION": ("party", "member", "party", "P102"),
    "SPOUSE": ("marriage", "spouse", "partner", "P26"),
    "CHILD_OF": ("parenthood", "child", "parent", "P22 P25 P40"),
    "DATE_FOUNDED": ("founding", "organisation", "date", "P571"),
    "FOUNDED_BY": ("founding", "organisation", "founder", "P112"),
    "HEADQUARTERS": ("headquarters", "organisation", "place", "P159"),
    "CEO": ("chief_executive", "organisation", "chief", "P169"),
    "SUBSIDIARY_OF": ("subsidiary", "subsidiary", "parent", "P749"),
}


def records(name: str) -> list[Record]:
    """The lines of a file under `text/`."""
    with gzip.open(DATA / "text" / f"{name}.jsonl.gz") as stream:
        return [json.loads(line) for line in stream]


def span(mention: Record) -> Span:
    return mention["start"], mention["end"]


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def labelled_knowledgenet(sentences: Iterable[Record]) -> Iterator[Labelled]:
    for sentence in sentences:
        for name in sentence["annotated"]:
            frame, subject, value, _ = KNOWLEDGENET[name]
            facts = [fact for fact in sentence["facts"] if fact["property"] == name]
            for fact in facts:
                roles = {subject: [span(fact["subject"])], value: [span(fact["object"])]}
                yield Labelled(sentence["text"], frame, roles)
            if not facts:
                yield Labelled(sentence["text"], frame, {value: []})


def as_document(text: str, language: str = "en") -> Document:
    return Document(Page("", language), paragraphs=[Paragraph(Text(text))])


def facts_of(
    text: str, extractor: Extractor, least: float = 0.02, kb: KnowledgeBase | None = None
) -> list[Record]:
    """What `wikiglean facts --json` gives for a raw text."""
    found = read_facts(as_document(text), kb, extractor, least)
    return [fact_to_json(stated) for stated in found if is_asserted(stated, least)]
