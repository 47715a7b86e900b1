"""Joins vetted candidates and their references into suggestions."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.kb import KnowledgeBase
from core.suggestions.model import Cited, Drop, Suggestion, Support, Vetted
from core.suggestions.outcome import adds_nothing, same_valued
from core.suggestions.vet import named_ids


def assemble(
    cited: Iterable[Cited], kb: KnowledgeBase, language: str
) -> Iterator[Suggestion | Drop]:
    """One suggestion a fact, with all its evidence and the labels that put it into words."""
    merged: dict[str, Suggestion] = {}
    for vetted, supports in cited:
        suggestion = _suggestion(vetted, supports, kb)
        if refusal := adds_nothing(suggestion):
            yield vetted.candidate.dropped(refusal)
        else:
            key = suggestion.id
            merged[key] = _merge(merged[key], suggestion) if key in merged else suggestion
    names = {key: _names(suggestion) for key, suggestion in merged.items()}
    labels = kb.labels((name for group in names.values() for name in group), language)
    for key, suggestion in merged.items():
        yield replace(suggestion, labels={n: labels[n] for n in names[key] if n in labels})


def _suggestion(vetted: Vetted, supports: tuple[Support, ...], kb: KnowledgeBase) -> Suggestion:
    candidate, item = vetted.candidate, kb.entity(vetted.candidate.item)
    twins = same_valued(item, vetted.existing) if item and vetted.existing else []
    return Suggestion(
        item=candidate.item,
        statement=replace(candidate.statement, references=()),
        outcome=vetted.outcome,
        confidence=candidate.confidence,
        supports=supports,
        existing=vetted.existing,
        constraints_checked=vetted.constraints_checked,
        features=candidate.features,
        value_repeats=len(twins) > 1,
    )


def _merge(first: Suggestion, second: Suggestion) -> Suggestion:
    """Readings of one page are not independent, so agreement does not raise the confidence."""
    best, other = (first, second) if first.confidence >= second.confidence else (second, first)
    known = {support.id for support in best.supports}
    more = tuple(support for support in other.supports if support.id not in known)
    return replace(best, supports=best.supports + more)


def _names(suggestion: Suggestion) -> list[str]:
    statements = filter(None, (suggestion.statement, suggestion.existing))
    return [key for statement in statements for key in named_ids(suggestion.item, statement)]
