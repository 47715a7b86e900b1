"""What is not a fact: negation, plans, wishes, rumour, questions, quotation and fiction."""

import re
from functools import cache

from core.readers.prose.clauses import VERBS
from core.readers.prose.grammar import Grammar, Key
from core.readers.prose.parts import Part, Sentence
from core.readers.prose.rules import Reading
from core.readers.prose.structure import QUOTES
from core.readers.prose.tokens import tokenise
from core.text.language import entries, wording

_QUOTATION = re.compile(r'"[^"]*(?:"|$)|“[^”]*(?:”|$)|«[^»]*(?:»|$)')
_TRAILING = 2  # "an Oscar *nomination*"
_VETO_REACH = 4


@cache
def _phrases(grammar: Grammar, name: str) -> dict[str, list[Key]]:
    """A list's entries by their first word."""
    listed = {*grammar.lists[name], *entries(getattr(wording(grammar.language), name, ""))}
    phrases: dict[str, list[Key]] = {}
    for entry in sorted(listed):
        words = (token.word for token in tokenise(entry, grammar) if token.word not in QUOTES)
        key = tuple(grammar.contractions.get(word, word) for word in words)
        phrases.setdefault(key[0], []).append(key)
    return phrases


def _find(sentence: Sentence, name: str, parts: list[Part]) -> list[str]:
    phrases = _phrases(sentence.grammar, name)
    return [
        " ".join(key)
        for part in parts
        for key in phrases.get(part.word, ())
        if all(sentence.word(part.index + at) == word for at, word in enumerate(key))
    ]


def doubt(sentence: Sentence, reading: Reading, value: Part) -> str:
    """What shows that a frame does not hold with this value; empty if the sentence asserts it."""
    trigger = reading.trigger
    if sentence.text.rstrip("\"”'").endswith("?"):
        return "a question"
    if any(
        said.start() < trigger.start < said.end() for said in _QUOTATION.finditer(sentence.text)
    ):
        return "a quotation"
    if found := _find(sentence, "fiction", sentence.parts):
        return f"fiction: “{found[0]}”"
    last = max(trigger.index, value.index)
    end = _phrase_end(sentence, last)
    joint = sentence.word(value.opening - 1) if value.head != value.index else ""
    if not {joint, sentence.word(end)}.isdisjoint(sentence.grammar.lists["alternatives"]):
        return "alternatives"
    reach = [
        *range(_clause_start(sentence, trigger.index), trigger.index),
        *range(max(trigger.index + 1, _clause_start(sentence, last)), end),
    ]
    scope = [sentence.parts[at] for at in reach if sentence.parts[at].depth <= trigger.depth]
    hedges = [h for h in _find(sentence, "hedges", scope) if h not in reading.frame.tolerates]
    return f"“{word}”" if (word := next(iter(hedges), _veto(sentence, reading, value))) else ""


def _veto(sentence: Sentence, reading: Reading, value: Part) -> str:
    """One of the frame's `unless` words, if it stands near."""
    first, last = sorted((reading.trigger.index, value.index))
    near = sentence.parts[max(0, first - _VETO_REACH) : last + _TRAILING + 1]
    unless = reading.frame.unless
    found = unless.search(sentence.text, near[0].start, near[-1].end) if unless else None
    return found[0] if found else ""


def _clause_start(sentence: Sentence, trigger: int) -> int:
    """Where a hedge's reach begins. It passes "that": "it is rumoured that he won"."""
    parts = sentence.parts
    if parts[parts[trigger].opening].possessor or (trigger and parts[trigger - 1].possessor):
        return trigger - 1  # "did not see *her husband*" leaves him her husband
    for at in range(trigger - 1, -1, -1):
        part = parts[at]
        if part.depth < parts[trigger].depth:
            return at + 1
        if part.depth == parts[trigger].depth and _starts_clause(sentence, part):
            return at
    return 0


def _starts_clause(sentence: Sentence, part: Part) -> bool:
    if part.tag == "and" and part.word not in sentence.grammar.lists["alternatives"]:
        is_gerund = sentence.word(part.index + 1).endswith(
            tuple(sentence.grammar.lists["gerund_endings"])
        )
        return sentence.tag(part.index + 1) in (*VERBS, "pronoun", "filler") and not is_gerund
    return (
        part.tag == "opener" or part.word == ";" or (part.tag == "relative" and part.word != "that")
    )


def _phrase_end(sentence: Sentence, index: int) -> int:
    end = index + 1
    while end <= index + _TRAILING and sentence.tag(end) in ("word", "term"):
        end += 1
    return end
