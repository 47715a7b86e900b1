"""The categories that hold things of a kind, and the values that their names may give."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from core.documents.model import Link
from core.kb import KnowledgeBase
from core.linking.links import resolve_links
from core.literals import parse_time
from core.taxonomy.grammar import LANGUAGES, grammar
from core.taxonomy.heads import Head, read_head
from core.taxonomy.sitelinks import english_name
from core.wikibase import Entity, EntityId, Time, Value

CONTAINS, COMBINES = "P4224", "P971"
_MAIN_TOPIC = "P301"
_YEAR_DIGITS = (3, 4)


class Category(NamedTuple):
    """A category that is a set."""

    name: str
    readable: str  # the name or, in a language with no grammar, the English one
    head: Head
    item: Entity | None


class Slot(NamedTuple):
    """A name as a pattern and the words that fill it: "Rivers of {}" and "Peru"."""

    pattern: str
    words: str
    is_own: bool  # of the category's own name, not of its English one


class Filler(NamedTuple):
    """What a slot's words stand for."""

    value: Value
    entity: Entity | None = None  # None for a year


def as_set(name: str, item: Entity | None, language: str) -> Category | None:
    """None for a category that is about a topic, is named after one thing, or is for upkeep."""
    rules = grammar(language)
    readable = name if language in LANGUAGES else (item and english_name(item)) or ""
    # A name that cannot be read might be a sensitive one.
    if not readable or rules.maintenance.search(readable) or rules.unreal.search(readable):
        return None
    # One page cannot show which words are names, so all but nationalities count as common.
    head = read_head(readable, rules, lambda word: -1 if word in rules.nationalities else 1)
    if item and item.targets(CONTAINS):
        return Category(name, readable, head or Head("", ""), item)
    if head is None or (item and item.targets(_MAIN_TOPIC) and not _is_plain_set(head, language)):
        return None
    return Category(name, readable, head, item)


def _is_plain_set(head: Head, language: str) -> bool:
    """ "Rivers" has a main topic too, but "Beatles" has nothing else."""
    return bool(head.context or grammar(language).lineage(head.phrase))


def slots(category: Category) -> Iterator[Slot]:
    """Every way to take a name or a year off either end."""
    for name in dict.fromkeys((category.name, category.readable)):
        words, is_own = name.split(" "), name == category.name
        for at in range(1, len(words)):
            before, after = " ".join(words[:at]), " ".join(words[at:])
            if after[0].islower():
                yield Slot(f"{{}} {after}", before, is_own)
            else:
                yield Slot(f"{before} {{}}", after, is_own)


def fillers(
    categories: Sequence[Category],
    wanted: Callable[[Slot], bool],
    site: str,
    language: str,
    kb: KnowledgeBase,
) -> dict[str, list[tuple[Slot, Filler]]]:
    """For each category, those of the wanted slots that name a year or an item. Batched."""
    chosen = {category.name: list(filter(wanted, slots(category))) for category in categories}
    links = {
        slot: Link(0, 0, slot.words)
        for listed in chosen.values()
        for slot in listed
        if slot.is_own and not slot.words.isdecimal()
    }
    linked = resolve_links(kb, site, links.values())
    items = {slot: linked[link].item for slot, link in links.items() if not linked[link].problem}
    topics = [key for category in categories for key in combined(category)]
    entities = kb.entities([*filter(None, items.values()), *topics])

    def filler(category: Category, slot: Slot) -> Filler | None:
        if slot.words.isdecimal():
            return _year(slot.words, language)
        entity = _topic_named(category, slot, entities) or entities.get(items.get(slot) or "")
        return Filler(EntityId(entity.id), entity) if entity else None

    return {
        c.name: [(slot, found) for slot in chosen[c.name] if (found := filler(c, slot))]
        for c in categories
    }


def combined(category: Category) -> list[str]:
    """The topics that the category's item says that it combines."""
    return category.item.targets(COMBINES) if category.item else []


def _topic_named(category: Category, slot: Slot, entities: Mapping[str, Entity]) -> Entity | None:
    topics = (entities[key] for key in combined(category) if key in entities)
    return next((t for t in topics if slot.words in _titles_and_labels(t)), None)


def _titles_and_labels(entity: Entity) -> set[str]:
    return {*entity.labels.values(), *(link.title for link in entity.sitelinks.values())}


def _year(digits: str, language: str) -> Filler | None:
    written = parse_time(digits, language) if len(digits) in _YEAR_DIGITS else None
    return Filler(written.time) if written else None


def value_name(value: Value) -> str | None:
    """An item's id, or a time's year: what a category and a member must agree on."""
    if isinstance(value, Time):
        return str(value.year)
    return value.id if isinstance(value, EntityId) else None
