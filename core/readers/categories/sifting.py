"""Holds a page's inferences against its item and against each other."""

from collections.abc import Iterator

from core.kb.knowledge_base import INSTANCE_OF, SUBCLASS_OF
from core.readers.categories.inference import Inference, Subject
from core.readers.categories.rules import OCCUPATION, TOO_VAGUE, is_sensitive
from core.readers.categories.sets import value_name
from core.suggestions.conventions.properties import KINDS
from core.suggestions.hierarchy import surrounding
from core.suggestions.model import Reason, Refusal
from core.taxonomy.backbone import BACKBONE, PERSON, lineage
from core.wikibase import EntityId

_OUTRANKED = Refusal(Reason.UNSURE, "a category is too weak to set against the item's own value")
_VAGUER = Refusal(Reason.VAGUER, "the item or another category has a narrower value")
_UNUSED = Refusal(Reason.CONVENTION, "editors give a narrower class than this")
# The backbone's word is taken too, since an index may lack the links between these classes.
_ABOVE = {
    known.item: {BACKBONE[above].item for above in lineage(name)[1:]}
    for name, known in BACKBONE.items()
}


def sifted(subject: Subject, found: list[Inference]) -> Iterator[tuple[Inference, Refusal | None]]:
    """The surest inference of each fact, with the reason if it is not to be suggested."""
    best = {
        (each.property, value_name(each.value)): each
        for each in sorted(found, key=lambda each: each.confidence)
        if not _tells(subject, each)
    }
    subject.kb.superclasses(name for key, name in best if name and key in KINDS.classes)
    for (key, name), each in best.items():
        rivals = [n for (k, n), o in best.items() if k == key and o.confidence >= each.confidence]
        others = [other for other in rivals if other and other != name]
        yield each, _refusal(subject, key, name or "", others)


def _tells(subject: Subject, inference: Inference) -> bool:
    """Such a value is not even listed among the drops."""
    value = inference.value
    if (
        subject.top != PERSON
        or inference.property == INSTANCE_OF
        or not isinstance(value, EntityId)
    ):
        return False
    label = subject.kb.labels([value.id], "en").get(value.id)
    return not label or is_sensitive(label, "en")


def _refusal(subject: Subject, key: str, name: str, others: list[str]) -> Refusal | None:
    kb = subject.kb
    present = [value_name(value) or "" for value in subject.item.values(key)]
    if name in present:
        return None
    if key in (INSTANCE_OF, OCCUPATION) and name in TOO_VAGUE:
        return _UNUSED
    if key in KINDS.classes:
        narrower = [*present, *others]
        if any(name in _ABOVE.get(other, ()) for other in narrower) or kb.descends(
            narrower, [name]
        ):
            return _VAGUER
    if key in KINDS.places and name in surrounding(kb, others):
        return _VAGUER
    if key in (INSTANCE_OF, SUBCLASS_OF) and present:
        return None if kb.descends([name], present) else _OUTRANKED
    return _OUTRANKED if present and key in KINDS.single else None
