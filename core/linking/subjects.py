"""Whose page is it? An identifier settles that; a name needs facts that agree, and none against."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.documents.web import WebPage
from core.kb import KnowledgeBase
from core.linking.agreement import ENOUGH, weigh
from core.linking.non_topics import non_topic_items
from core.linking.profile import Profile
from core.references.identifiers import record_at
from core.text.mentions import spellings
from core.wikibase import Entity, Snak, String
from core.wikibase.sources import url_key

_OWN_URLS = ("P856", "P973", "P953")  # official website, described at URL, full work at URL
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|“[^“”]*”|\"[^\"]*\"")
_INITIAL = re.compile(r"\b[A-Z]\.(?=[A-Z])")
_PARTS = re.compile(r"[,:;]")
_LONGEST_NAME = 200
_MAX_SPELLINGS = 24
_MAX_SEARCHES = 5  # on a live wiki, each spelling is a request
_MAX_NAMESAKES = 200


class Subject(NamedTuple):
    """The page's item, or None. `basis` says in words how it was found, or why it was not."""

    item: str | None
    basis: str
    is_certain: bool = False  # by an identifier or URL, not by name


def resolve_subject(
    kb: KnowledgeBase, page: WebPage, profile: Profile, identifier: Snak | None = None
) -> Subject:
    """The item that a page is about. `identifier` is the page's own, if its site has them."""
    holders = kb.holders(identifier.property, identifier.value) if identifier else []
    namesakes = _namesakes(kb, profile, page.language)
    owners = {e.id for e in (*holders, *namesakes) if _owns(kb, e, page.url, identifier)}
    if len(owners) == 1:
        return Subject(owners.pop(), "the item has this page's identifier or URL", True)
    if owners:
        return Subject(None, f"{' and '.join(sorted(owners))} share its identifier or URL")
    if len(namesakes) > _MAX_NAMESAKES:
        return Subject(None, "too many items have this name")
    return _by_facts(kb, page, profile, namesakes, identifier)


def _by_facts(
    kb: KnowledgeBase,
    page: WebPage,
    profile: Profile,
    namesakes: list[Entity],
    identifier: Snak | None,
) -> Subject:
    if not namesakes:
        return Subject(None, "no item has this name")
    weighed = (weigh(kb, page, profile, item, identifier) for item in namesakes)
    best, *others = sorted(weighed, key=lambda each: (bool(each.clash), -each.weight))
    if best.clash:
        return Subject(None, f"{best.item} has the name, but {best.clash}")
    if best.weight < ENOUGH:
        return Subject(None, f"{best.item} has the name, but too few facts agree")
    for other in others:
        # As good a fit with a fact against it may be the subject, and that fact a mistake.
        if other.weight >= (best.weight if other.clash else 1):
            return Subject(None, f"both {best.item} and {other.item} fit")
    labels = kb.labels(best.properties, "en")
    agreeing = ", ".join(labels.get(key, key) for key in best.properties)
    return Subject(best.item, f"the name and {agreeing} agree")


def _owns(kb: KnowledgeBase, item: Entity, url: str, identifier: Snak | None) -> bool:
    if identifier and identifier.value in item.values(identifier.property):
        return True
    values = (value for key in _OWN_URLS for value in item.values(key))
    known = {url_key(value.text) for value in values if isinstance(value, String)}
    return bool(url) and (url_key(url) in known or record_at([url], item, kb) is not None)


def _namesakes(kb: KnowledgeBase, profile: Profile, language: str) -> list[Entity]:
    forms = (form for name in profile.names for form in _forms(name[:_LONGEST_NAME], language))
    wanted = list({form.casefold(): form for form in forms if form}.values())
    named = kb.named(wanted[: _MAX_SEARCHES if kb.is_live else _MAX_SPELLINGS], language)
    found = kb.entities(key for bearers in named.values() for key in bearers).values()
    non_topics = non_topic_items(kb, found)
    return list({item.id: item for item in found if item.id not in non_topics}.values())


def _forms(name: str, language: str) -> Iterator[str]:
    """ "Daly, Dame Mary Dora (1896-1983)" may be labelled Mary Dora Daly, or Mary Daly."""
    bare = " ".join(_ASIDE.sub("", _INITIAL.sub(r"\g<0> ", name)).split())
    first, *rest = (part.strip(" .‘’") for part in _PARTS.split(bare))
    turned = [f"{rest[0]} {first}"] if rest and bare[len(first) :].startswith(",") else []
    for whole in (*turned, bare, first, bare.rpartition(": ")[2]):
        for spelling in spellings(whole, language):
            yield spelling
            words = spelling.split()
            if 2 < len(words) < 6 and all(word[0].isupper() for word in words):
                yield f"{words[0]} {words[-1]}"
    yield name
