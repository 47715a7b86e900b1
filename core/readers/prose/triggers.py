"""Corpus analysis: which verbs mark a corpus, and which properties their sentences state."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.lexicon.kinds import KINDS
from core.readers.prose.clauses import subject_of
from core.readers.prose.distant import holds
from core.readers.prose.extractor import Extractor
from core.readers.prose.grammar import Grammar
from core.readers.prose.linking import Mention, resolve
from core.readers.prose.parts import Part
from core.readers.prose.passages import Passage, passages
from core.readers.prose.records import LEAST_LINK
from core.readers.prose.tokens import tokenise
from core.text.words import fold, stem

_LEAST_PAGES = 0.02  # a rarer word says more of one page than of the corpus
_REACH = 8  # parts after the trigger


class Trigger(NamedTuple):
    """A verb: its forms, the commonest first, and the frames that they evoke."""

    forms: tuple[str, ...]
    score: float
    occurrences: int
    frames: tuple[str, ...]


def _verbs(document: Document, grammar: Grammar) -> Counter[str]:
    """By their endings or, where a language lists none, every full word in lower case."""
    tags = ("verb", "gerund") if grammar.words.verb_endings else ("word",)
    words = Counter(
        token.word
        for paragraph in document.paragraphs
        for before, token in pairwise(tokenise(paragraph.content.text, grammar))
        if not token.capital and grammar.tags.get(before.word) not in ("article", "prep")
    )
    return Counter(
        {w: n for w, n in words.items() if len(w) > 2 and w.isalpha() and grammar.tag(w) in tags}
    )


def rank_triggers(documents: Iterable[Document], extractor: Extractor) -> list[Trigger]:
    """Verbs by the standard deviation of their TF-IDF across documents, averaged over forms."""
    counts: Counter[str] = Counter()
    squares: Counter[str] = Counter()
    pages: Counter[str] = Counter()
    total = 0
    for document in documents:
        verbs = _verbs(document, extractor.grammar)
        total += 1
        counts.update(verbs)
        squares.update({word: count * count for word, count in verbs.items()})
        pages.update(verbs.keys())
    lemmas: dict[str, dict[str, float]] = defaultdict(dict)
    for word, count in counts.most_common():
        if pages[word] >= _LEAST_PAGES * total:
            # A word's IDF is the same in every document, so it can be taken out of the deviation.
            deviation = math.sqrt(max(0, squares[word] / total - (count / total) ** 2))
            idf = 1 + math.log(total / pages[word])
            lemmas[stem(fold(word), extractor.grammar.language)][word] = deviation * idf
    ranked = [
        Trigger(
            tuple(forms),
            sum(forms.values()) / len(forms),
            sum(counts[word] for word in forms),
            tuple(dict.fromkeys(name for word in forms for name in extractor.frames_of(word))),
        )
        for forms in lemmas.values()
    ]
    return sorted(ranked, key=lambda trigger: (-trigger.score, trigger.forms))


def line_up(
    documents: Iterable[Document], kb: KnowledgeBase, extractor: Extractor, triggers: list[Trigger]
) -> dict[Trigger, Counter[str]]:
    """For each trigger, how often a property joins its subject and a phrase soon after it."""
    by_form = {form: trigger for trigger in triggers for form in trigger.forms}
    tallies: dict[Trigger, Counter[str]] = {trigger: Counter() for trigger in triggers}
    for document in documents:
        spots = list(_spots(document, extractor, by_form))
        mentions = (m for _, before, after in spots for m in (*before, *after))
        resolved = resolve(document, kb, extractor.grammar, mentions)
        values = {m: r.value for m, r in resolved.items() if r.value and r.confidence >= LEAST_LINK}
        items = {m: kb.entity(resolved[m].item or "") for m in values}
        for trigger, before, after in spots:
            sides = [(a, b) for a in before for b in after] + [
                (b, a) for a in before for b in after
            ]
            tallies[trigger].update(
                {
                    property_id
                    for subject, value in sides
                    if (entity := items.get(subject)) and value in values
                    for property_id in entity.statements
                    if holds(entity, property_id, values[value])
                }
            )
    return tallies


def _spots(
    document: Document, extractor: Extractor, by_form: dict[str, Trigger]
) -> Iterator[tuple[Trigger, list[Mention], list[Mention]]]:
    for passage in passages(document, extractor):
        if by_form.keys().isdisjoint(passage.text.replace(",", " ").split()):
            continue
        phrases = passage.sentence.phrases
        for part in passage.sentence.parts:
            if trigger := by_form.get(part.word):
                subject = subject_of(passage.sentence, part.index, passive=True).part
                before = _any_kind(passage, filter(None, [subject]))
                after = _any_kind(
                    passage, (p for p in phrases if 0 < p.index - part.index <= _REACH)
                )
                yield trigger, before, after


def _any_kind(passage: Passage, parts: Iterable[Part]) -> list[Mention]:
    kinds = frozenset(KINDS)
    return [Mention(passage, part, kinds) for part in parts]
