"""P31, P106 and P279 from the classes that a page's categories name."""

from collections.abc import Iterator
from itertools import takewhile

from core.documents.titles import normalise
from core.kb.knowledge_base import INSTANCE_OF, SUBCLASS_OF
from core.readers.categories.implications import Implications
from core.readers.categories.inference import DOUBTFUL, STATED, USUAL, Inference, Subject
from core.readers.categories.rules import OCCUPATION, RULES, STATED_CLASSES, TOO_VAGUE
from core.readers.categories.sets import CONTAINS, Category
from core.suggestions.privacy import HUMAN
from core.taxonomy.alignment import align, backbone_item, best_sense
from core.taxonomy.backbone import BACKBONE, PERSON
from core.taxonomy.grammar import LANGUAGES, tails
from core.wikibase import EntityId


def class_inferences(subject: Subject, learned: Implications) -> Iterator[Inference]:
    """A class gets superclasses, a person occupations, and anything else a class."""
    if subject.top is None:
        yield from _superclasses(subject, learned)
    elif subject.top == PERSON:
        yield from _humanity(subject)
        yield from _occupations(subject)
    else:
        yield from _instances(subject)


def _named(key: str, item: str, confidence: float, category: Category) -> Inference:
    return Inference(key, EntityId(item), confidence, category.name, f"class {item}")


def _humanity(subject: Subject) -> Iterator[Inference]:
    person = subject.grammar.labels[PERSON]
    for category in subject.categories:
        if category.head.phrase == person:
            yield _named(INSTANCE_OF, HUMAN, USUAL, category)


def _occupations(subject: Subject) -> Iterator[Inference]:
    names = {category.name: _occupation_names(subject, category) for category in subject.categories}
    items = _class_items(subject, {name for listed in names.values() for name in listed})
    entities = subject.kb.entities(items.values())
    occupations = {
        key
        for key, entity in entities.items()
        if key in STATED_CLASSES
        or not RULES.occupation_classes.isdisjoint(entity.targets(INSTANCE_OF))
    } - {HUMAN, *TOO_VAGUE}
    for category in subject.categories:
        found = (items[name] for name in names[category.name] if items.get(name) in occupations)
        if item := next(found, None):
            yield _named(OCCUPATION, item, USUAL, category)


def _occupation_names(subject: Subject, category: Category) -> list[str]:
    """The phrase, and what is left as its modifiers go, where that is still the same calling."""
    grammar, phrase = subject.grammar, category.head.phrase
    lineage = grammar.lineage(phrase)
    if not lineage or (RULES.callings.isdisjoint(lineage) and not BACKBONE[lineage[0]].is_stated):
        return []
    names = [phrase] if lineage[0] in RULES.exact_heads else map(grammar.usual, tails(phrase))
    return [name for name in names if name not in grammar.ambiguous | RULES.not_occupations]


def _class_items(subject: Subject, names: set[str]) -> dict[str, str]:
    """The backbone's, else one with that very label: an alias is often a nearby thing."""
    kb, grammar = subject.kb, subject.grammar
    items = align(sorted(names), grammar, None)
    for name, ids in _named_so(subject, sorted(names - items.keys())).items():
        alike = [item for item in kb.at_hand(ids).values() if item.label(grammar.language) == name]
        if found := best_sense(name, alike, grammar, kb):
            items[name] = found
    return items


def _named_so(subject: Subject, names: list[str]) -> dict[str, list[str]]:
    """A search costs a request a name, so on a live wiki they are looked up as titles."""
    if not subject.kb.is_live:
        return subject.kb.named(names, subject.grammar.language)
    titles = {normalise(name): name for name in names if subject.language in LANGUAGES}
    pages = subject.kb.pages(subject.site, titles)
    return {titles[title]: [page.item] for title, page in pages.items() if page.item}


def _instances(subject: Subject) -> Iterator[Inference]:
    for category in subject.categories:
        stated = category.item.targets(CONTAINS) if category.item else []
        if len(stated) == 1 and stated[0] not in {HUMAN, *TOO_VAGUE}:
            yield _named(INSTANCE_OF, stated[0], STATED, category)
        elif item := _instance_class(subject, category.head.phrase):
            is_sure = subject.top == "work" or _is_called(subject, category.head.phrase)
            yield _named(INSTANCE_OF, item, USUAL if is_sure else DOUBTFUL, category)


def _is_called(subject: Subject, phrase: str) -> bool:
    """A park may be filed under "Mountains of Peru"; a mountain is described or titled as one."""
    description = subject.item.descriptions.get(subject.grammar.language, "")
    opening = takewhile(lambda word: word not in subject.grammar.boundaries, description.split())
    return phrase.rpartition(" ")[2] in (*opening, subject.title.lower().rpartition(" ")[2])


def _instance_class(subject: Subject, phrase: str) -> str | None:
    """A comedy film is an instance of film, but a theme park is not one of park."""
    grammar = subject.grammar
    lineage = grammar.lineage(phrase)
    if (
        lineage
        and lineage[-1] == subject.top
        and (phrase in grammar.known or subject.top == "work")
    ):
        known = BACKBONE[lineage[0]]
        return known.item if known.is_stated else None
    return None


def _own_set(subject: Subject) -> Category | None:
    """The category that is named by the plural of the page's title."""
    title = subject.title.lower()
    plain = (c for c in subject.categories if not c.head.context)
    return next((category for category in plain if category.head.phrase == title), None)


def _superclasses(subject: Subject, learned: Implications) -> Iterator[Inference]:
    """A class in "Bridges" is a kind of bridge only if it is called one: "Suspension bridge"."""
    shorter = tails(subject.title.lower())[1:]
    heads = {c.head.phrase: c for c in subject.categories if c.head.phrase in shorter}
    for name, item in _class_items(subject, set(heads)).items():
        is_plain = subject.title[1:].islower() and not heads[name].head.context
        is_sure = is_plain and backbone_item(name, subject.grammar) is not None
        yield _named(SUBCLASS_OF, item, USUAL if is_sure else DOUBTFUL, heads[name])
    if own := _own_set(subject):
        for item, support in learned.superclasses.get(subject.item.id, {}).items():
            yield _named(SUBCLASS_OF, item, support.confidence, own)
