"""Openly licensed labelled text, as pages with statements that they do and do not support."""

import html
import random
import re
from collections.abc import Iterator
from typing import Any

from bench.verify_cases import Case, records
from core.literals import find_times, parse_time
from core.wikibase import Entity, EntityId, Statement, Value

_DATES = {"P569", "P570", "P571", "P576", "P577", "P580", "P582"}
_KNOWLEDGE_NET = {
    "DATE_OF_BIRTH": "P569", "DATE_OF_DEATH": "P570", "DATE_FOUNDED": "P571",
    "PLACE_OF_BIRTH": "P19", "PLACE_OF_RESIDENCE": "P551", "EDUCATED_AT": "P69",
    "POLITICAL_AFFILIATION": "P102", "SPOUSE": "P26", "HEADQUARTERS": "P159", "FOUNDED_BY": "P112",
    "CEO": "P169", "SUBSIDIARY_OF": "P749",
}  # fmt: skip
_MARKED = re.compile(r"(SUBJ|OBJ)\{(.*?)\}")
_SPACED_MARK = re.compile(r" (?=[,.;:)]|'s\b)|(?<=\() ")


def corpus_cases() -> Iterator[Case]:
    """Cases from WebRED, KnowledgeNet's training folds and Re-DocRED's development set."""
    yield from _webred()
    yield from _knowledge_net()
    yield from _redocred()


def _case(
    source: str, page: str, subject: list[str], property_id: str, names: list[str], is_true: bool
) -> Iterator[Case]:
    value: Value = EntityId("Q2")
    if property_id in _DATES:
        written = parse_time(names[0], "en")
        if written is None:
            return
        value = written.time
    item, other = (
        Entity(key, {"en": terms[0]}, aliases={"en": tuple(terms[1:])})
        for key, terms in (("Q1", subject), ("Q2", names))
    )
    yield Case(source, "", page.encode(), item, Statement(property_id, value), (other,), is_true)


def _paragraph(text: str) -> str:
    return f"<html lang=en><p>{html.escape(text)}</p>"


def _webred() -> Iterator[Case]:
    for row in records("verify/webred-5.jsonl.gz"):
        names = dict(_MARKED.findall(row["text"]))
        if len(names) == 2:
            page = _paragraph(_MARKED.sub(r"\2", row["text"]))
            is_true = 2 * row["yes"] > row["raters"]
            yield from _case("WebRED", page, [names["SUBJ"]], row["pid"], [names["OBJ"]], is_true)


def _knowledge_net() -> Iterator[Case]:
    """Each fact, and its subject and value paired with the sentence's other names and dates."""
    for row in records("facts/knowledgenet-train.jsonl.gz"):
        text, page = row["text"], _paragraph(row["text"])
        sides = [fact[side]["text"] for fact in row["facts"] for side in ("subject", "object")]
        names = sorted({name for name in sides if name[0].isupper() and len(name) > 4})
        names = [name for name in names if not parse_time(name, "en")]
        dates = [text[found.start : found.end] for found in find_times(text, "en")]
        for relation in sorted(_KNOWLEDGE_NET.keys() & row["annotated"]):
            property_id = _KNOWLEDGE_NET[relation]
            facts = [fact for fact in row["facts"] if fact["property"] == relation]
            true = [(fact["subject"]["text"], fact["object"]["text"]) for fact in facts]
            if any(subject not in names for subject, _ in true):
                continue  # a pronoun, which may stand for any of the names
            for subject in names:
                for value in dates if property_id in _DATES else names:
                    is_true = (subject, value) in true
                    overlaps = any(_overlap(subject, s) and _overlap(value, v) for s, v in true)
                    if is_true or not (overlaps or _overlap(subject, value)):
                        yield from _case(
                            "KnowledgeNet", page, [subject], property_id, [value], is_true
                        )


def _overlap(one: str, other: str) -> bool:
    return one in other or other in one


def _redocred() -> Iterator[Case]:
    """Facts about each introduction's topic, and as many with another value of the same type."""
    chance = random.Random(0)
    for row in records("facts/redocred-dev.jsonl.gz"):
        text = _SPACED_MARK.sub("", " ".join(word for line in row["sentences"] for word in line))
        page = f"<html lang=en><h1>{html.escape(row['title'])}</h1>{_paragraph(text)}"
        names = [_names(mentions) for mentions in row["entities"]]
        types = [mentions[0]["type"] for mentions in row["entities"]]
        true = {(fact["pid"], fact["object"]) for fact in row["facts"] if fact["subject"] == 0}
        for property_id, value in sorted(true):
            yield from _case("Re-DocRED", page, names[0], property_id, names[value], True)
            others = [
                other
                for other in range(1, len(names))
                if types[other] == types[value] and (property_id, other) not in true
            ]
            for other in chance.sample(others, min(1, len(others))):
                yield from _case("Re-DocRED", page, names[0], property_id, names[other], False)


def _names(mentions: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(_SPACED_MARK.sub("", mention["name"]) for mention in mentions))
