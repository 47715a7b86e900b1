"""What is not a fact: negation, plans, wishes, rumour, questions, quotation and fiction."""

import re
from functools import cache

from core.readers.prose.clauses import VERBS
from core.readers.prose.grammar import Grammar, Key
from core.readers.prose.parts import Part, Sentence
from core.readers.prose.phrases import tokenise
from core.readers.prose.rules import Reading
from core.readers.prose.structure import QUOTES
from core.text.language import entries, wording

_QUOTATION = re.compile(r'"[^"]*(?:"|$)|“[^”]*(?:”|$)|«[^»]*(?:»|$)')
_TRAILING = 2  # "an Oscar *nomination*"
_VETO_REACH = 3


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
    """Why a sentence does not state that a frame holds with this value; empty if it does."""
    trigger, parts = reading.trigger, sentence.parts
    if sentence.text.rstrip("\"”'").endswith("?"):
        return "a question"
    if any(
        quote.start() < trigger.start < quote.end() for quote in _QUOTATION.finditer(sentence.text)
    ):
        return "a quotation"
    if found := _find(sentence, "fiction", parts):
        return f"fiction: “{found[0]}”"
    last = max(trigger.index, value.index)
    start, end = _clause_start(sentence, trigger.index), _phrase_end(sentence, last)
    scope = [
        part for part in parts[start:end] if part is not trigger and part.depth <= trigger.depth
    ]
    if found := [
        hedge for hedge in _find(sentence, "hedges", scope) if hedge not in reading.frame.tolerates
    ]:
        return f"“{found[0]}”"
    if sentence.word(end) == "or" or (
        value.head != value.index and sentence.word(value.opening - 1) == "or"
    ):
        return "one of several alternatives"
    near = parts[max(0, min(trigger.index, value.index) - _VETO_REACH)].start
    far = parts[min(len(parts) - 1, last + _TRAILING)].end
    if reading.frame.unless and (veto := reading.frame.unless.search(sentence.text, near, far)):
        return f"“{veto[0]}”"
    return ""


def _clause_start(sentence: Sentence, trigger: int) -> int:
    """Where a hedge's reach begins. It passes "that" and "and": "rumoured that he had won"."""
    parts = sentence.parts
    crossed_verb = False
    for at in range(trigger - 1, -1, -1):
        part = parts[at]
        if part.depth < parts[trigger].depth:
            return at + 1
        if (
            part.tag == "opener"
            or part.word == ";"
            or (part.tag == "relative" and part.word != "that")
        ):
            return at
        if part.word == "," and sentence.tag(at + 1) in ("pronoun", "name", "article"):
            crossed_verb = True
        elif crossed_verb and part.tag in VERBS:
            return at + 1
    return 0


def _phrase_end(sentence: Sentence, index: int) -> int:
    end = index + 1
    while end <= index + _TRAILING and sentence.tag(end) in ("word", "term"):
        end += 1
    return end
