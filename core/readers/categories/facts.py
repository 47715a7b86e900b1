"""What else categories imply: by their names, by their members, and by their own items."""

from collections.abc import Iterator

from core.readers.categories.implications import Implications
from core.readers.categories.inference import STATED, USUAL, Inference, Subject
from core.readers.categories.rules import RULES, usual_meanings
from core.readers.categories.sets import (
    CONTAINS,
    Category,
    Filler,
    Slot,
    combined,
    fillers,
    value_name,
)
from core.wikibase import EntityId, Time, Value

_PROPERTY_OF_TOPIC = "P1687"


def fact_inferences(subject: Subject, learned: Implications) -> Iterator[Inference]:
    """Those whose property suits the subject and the value."""

    def meanings(slot: Slot) -> dict[str, float]:
        usual = dict.fromkeys(usual_meanings(slot.pattern, subject.grammar.language), USUAL)
        counted = learned.patterns.get(slot.pattern, {})
        found = usual | {key: support.confidence for key, support in counted.items()}
        return {key: found[key] for key in found if _suits(subject, key)}

    filled = fillers(
        subject.categories, lambda s: bool(meanings(s)), subject.site, subject.language, subject.kb
    )
    found: list[Inference] = []
    for category in subject.categories:
        named = [
            _by_name(category, slot, filler, key, confidence)
            for slot, filler in filled[category.name]
            for key, confidence in meanings(slot).items()
        ]
        said = [*named, *_by_contents(category), *_by_topics(subject, category)]
        found += _with_members(said, category, learned)
    yield from _fitting(subject, found)


def _suits(subject: Subject, key: str) -> bool:
    return key in RULES.properties and subject.top in RULES.properties[key].subjects


def _by_name(category: Category, slot: Slot, filler: Filler, key: str, sure: float) -> Inference:
    return Inference(key, filler.value, sure, category.name, slot.pattern, slot.words)


def _by_contents(category: Category) -> Iterator[Inference]:
    """ "Category contains: human", with "educated at: X" as its qualifier."""
    statements = category.item.statements.get(CONTAINS, ()) if category.item else ()
    # Several statements, or several values of one qualifier, may be alternatives.
    if len(statements) == 1 and statements[0].rank != "deprecated":
        for snak in statements[0].qualifiers:
            if len(statements[0].qualifier_values(snak.property)) == 1:
                yield Inference(snak.property, snak.value, STATED, category.name, CONTAINS)


def _by_topics(subject: Subject, category: Category) -> Iterator[Inference]:
    """Of the two topics that it combines, one stands for a property: "place of birth" and Rome."""
    topics = list(subject.kb.at_hand(combined(category)).values())
    if len(topics) == len(combined(category)) == 2:
        for relation, value in (topics, topics[::-1]):
            keys = relation.targets(_PROPERTY_OF_TOPIC)
            # "Film" has a property too, but then it says what the members are.
            is_members = category.head.phrase in relation.names(subject.grammar.language)
            allowed = RULES.properties.get(keys[0]) if len(keys) == 1 else None
            if allowed and not (is_members or allowed.shared):
                rule = f"topic {relation.id}"
                yield Inference(keys[0], EntityId(value.id), USUAL, category.name, rule)


def _with_members(
    said: list[Inference], category: Category, learned: Implications
) -> list[Inference]:
    """The category's own members have the last word, for a fact or against it."""
    counted = {
        (key, name): support.confidence
        for key, values in learned.categories.get(category.name, {}).items()
        for name, support in values.items()
    }
    keys = [(each.property, value_name(each.value) or "") for each in said]
    weighed = [
        each._replace(confidence=counted.get(key, each.confidence))
        for key, each in zip(keys, said, strict=True)
    ]
    return weighed + [
        Inference(key, _value(name), confidence, category.name, f"members of {category.name}")
        for (key, name), confidence in counted.items()
        if (key, name) not in keys
    ]


def _value(name: str) -> Value:
    return Time.of(int(name)) if name.isdecimal() else EntityId(name)


def _fitting(subject: Subject, found: list[Inference]) -> Iterator[Inference]:
    found = [each for each in found if _suits(subject, each.property)]
    entities = subject.kb.entities(e.value.id for e in found if isinstance(e.value, EntityId))
    for each in found:
        entity = entities.get(each.value.id) if isinstance(each.value, EntityId) else None
        if (entity or isinstance(each.value, Time)) and RULES.properties[each.property].takes(
            entity
        ):
            yield each
