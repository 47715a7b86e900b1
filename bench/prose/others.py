"""HyperRED and Re-DocRED, test splits, on the properties that have a frame.

    python -m bench.prose.others

Tokens are joined into raw text, and the reader finds the mentions itself.
"""

import re
from collections.abc import Iterable, Sequence

from bench.prose.corpora import Record, facts_of, overlap, records, span
from core.documents.model import Span
from core.readers.prose.extractor import Extractor, load_extractor

LEAST = 0.4
_TIGHT = re.compile(r"[,.;:!?)\]%]|'s|n't|'|-|/")
# Two in five of Re-DocRED's facts are of these, and most of them are inferred.
INFERRED = ("P17", "P131")


def joined(tokens: Sequence[str]) -> tuple[str, list[Span]]:
    text, spans = "", []
    for token in tokens:
        text += "" if not text or _TIGHT.fullmatch(token) or text[-1] in "([-/$" else " "
        spans.append((len(text), len(text) + len(token)))
        text += token
    return text, spans


def characters(spans: list[Span], tokens: Iterable[int]) -> Span:
    start, end = tokens
    return spans[start][0], spans[end - 1][1]


def show(name: str, found: set, gold: set) -> None:
    right = len(found & gold)
    precision, recall = right / len(found), right / len(gold)
    f1 = 2 * right / (len(found) + len(gold))
    print(f"{name} ({len(gold)}): P {precision:.3f} R {recall:.3f} F1 {f1:.3f}")


def hyperred(extractor: Extractor) -> None:
    """A qualifier is right if the subject, property, value and qualifier all are."""
    templates = [t for frame in extractor.frames.values() for t in frame.statements]
    covered = {(t.property, qualifier) for t in templates for qualifier, _ in t.qualifiers}
    found, gold, on_gold_facts = set(), set(), set()
    for number, record in enumerate(records("facts/hyperred-test")):
        text, spans = joined(record["tokens"])
        entities = [characters(spans, entity) for entity in record["entities"]]

        def entity(mention: Record, entities: list[Span] = entities) -> Span:
            return next((e for e in entities if overlap(e, span(mention))), span(mention))

        facts = set()
        for fact in record["facts"]:
            main = (
                number,
                characters(spans, fact["subject"]),
                fact["pid"],
                characters(spans, fact["object"]),
            )
            facts.add(main)
            gold |= {
                (*main, q["pid"], characters(spans, q["span"]))
                for q in fact["qualifiers"]
                if (fact["pid"], q["pid"]) in covered
            }
        for fact in facts_of(text, extractor, LEAST):
            main = number, entity(fact["subject"]), fact["property"], entity(fact["value"])
            own = {(*main, q["property"], entity(q["value"])) for q in fact["qualifiers"]}
            found |= own
            on_gold_facts |= own if main in facts else set()
    show("HyperRED, all qualifiers", found, gold)
    show("HyperRED, qualifiers of labelled facts", on_gold_facts, gold)


def redocred(extractor: Extractor) -> None:
    """A pronoun counts as the document's first entity; no index tells the reader more."""
    covered = {t.property for frame in extractor.frames.values() for t in frame.statements}
    documents = records("facts/redocred-test")
    covered &= {fact["pid"] for document in documents for fact in document["facts"]}
    found, gold = set(), set()
    for number, document in enumerate(documents):
        text, spans = joined([token for sentence in document["sentences"] for token in sentence])
        starts = [0]
        for sentence in document["sentences"]:
            starts.append(starts[-1] + len(sentence))
        mentions = [
            (characters(spans, (starts[m["sentence"]] + at for at in m["span"])), entity)
            for entity, own in enumerate(document["entities"])
            for m in own
        ]
        gold |= {
            (number, f["subject"], f["pid"], f["object"])
            for f in document["facts"]
            if f["pid"] in covered
        }
        for fact in facts_of(text, extractor, LEAST):
            ends = [entity_at(fact[side], mentions, extractor) for side in ("subject", "value")]
            if fact["property"] in covered and None not in ends:
                found.add((number, ends[0], fact["property"], ends[1]))
    show(f"Re-DocRED, {len(covered)} properties", found, gold)
    show(
        "Re-DocRED, less P17 and P131",
        *({f for f in facts if f[2] not in INFERRED} for facts in (found, gold)),
    )


def entity_at(
    mention: Record, mentions: list[tuple[Span, int]], extractor: Extractor
) -> int | None:
    if extractor.grammar.pronouns.get(mention["text"].lower()):
        return 0
    return next((entity for place, entity in mentions if overlap(place, span(mention))), None)


if __name__ == "__main__":
    hyperred(load_extractor("en"))
    redocred(load_extractor("en"))
