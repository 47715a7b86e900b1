"""Linking the names in KnowledgeNet's facts, with no links to go by.

    python -m bench.prose.linking INDEX

The linker's odds were set on fold 1.
"""

import sys
from collections.abc import Iterator

from bench.prose.corpora import KNOWLEDGENET, Record, as_document, overlap, records, span
from core.kb import KnowledgeBase
from core.readers.prose.extractor import Extractor, load_extractor
from core.readers.prose.linking import Mention, resolve
from core.readers.prose.passages import passages
from core.readers.prose.records import LEAST_LINK


def answers(
    sentence: Record, kb: KnowledgeBase, extractor: Extractor
) -> Iterator[tuple[str, str, str | None]]:
    """The text, the gold item and our item of each name; a pronoun needs the rest of its page."""
    document = as_document(sentence["text"])
    phrases = [(p, part) for p in passages(document, extractor) for part in p.sentence.phrases]
    asked: dict[tuple[str, str], Mention | None] = {}
    for fact in sentence["facts"]:
        frame, *roles, _ = KNOWLEDGENET[fact["property"]]
        for side, role in zip((fact["subject"], fact["object"]), roles, strict=True):
            kinds = extractor.frames[frame].roles[role]
            if side.get("qid") and side["text"].lower() not in extractor.grammar.pronouns:
                found = (
                    Mention(passage, part, kinds)
                    for passage, part in phrases
                    if part.tag in ("name", "term")
                    and overlap((passage.start + part.start, passage.start + part.end), span(side))
                )
                asked[side["text"], side["qid"]] = next(found, None)
    resolved = resolve(document, kb, extractor.grammar, filter(None, asked.values()))
    for (text, gold), mention in asked.items():
        is_sure = mention and resolved[mention].confidence >= LEAST_LINK
        yield text, gold, resolved[mention].item if is_sure else None


def main(index: str) -> None:
    extractor = load_extractor("en", rules_only=True)
    sentences = records("facts/knowledgenet-train")
    with KnowledgeBase.open(index) as kb:
        for name, folds in (("fold 1", (1,)), ("folds 2 and 3", (2, 3))):
            found = [a for s in sentences if s["fold"] in folds for a in answers(s, kb, extractor)]
            known = kb.entities(gold for _, gold, _ in found)
            for scope, own in (
                ("in the index", [a for a in found if a[1] in known]),
                ("all", found),
            ):
                linked = [item == gold for _, gold, item in own if item]
                precision, recall = sum(linked) / len(linked), sum(linked) / len(own)
                print(f"{name}, {scope} ({len(own)}): P {precision:.3f} R {recall:.3f}")


if __name__ == "__main__":
    main(sys.argv[1])
