"""From a link to the item that it stands for."""

from collections.abc import Iterable
from typing import NamedTuple

from core.documents.model import Link, Page
from core.kb import KnowledgeBase, Target
from core.linking.non_topics import is_non_topic_title, non_topic_items
from core.linking.redirects import is_another_name
from core.suggestions.model import Reason
from core.wikibase import Entity


class Linked(NamedTuple):
    """A link's item, where known. With a `problem`, nothing may be suggested through it."""

    item: str | None = None
    problem: Reason | None = None


def resolve_links(kb: KnowledgeBase, site: str | None, links: Iterable[Link]) -> dict[Link, Linked]:
    """Resolve a page's links in one batch. `site` is its wiki, or None for a page off the wikis."""
    targets = _targets(kb, site, list(dict.fromkeys(links)))
    entities = kb.entities(sorted({target.item for target in targets.values() if target.item}))
    non_topics = non_topic_items(kb, entities.values())
    resolved = {}
    for link, target in targets.items():
        entity = entities.get(target.item or "")
        item = entity.id if entity else target.item
        language = (link.site or site or "").partition("wik")[0]
        problem = _problem(link, target, entity, language, item in non_topics)
        resolved[link] = Linked(item, problem)
    return resolved


def page_item(kb: KnowledgeBase, page: Page) -> Linked:
    """The item that a page is about."""
    link = Link(0, 0, page.title, item=page.item)
    return resolve_links(kb, page.site, [link])[link]


def _targets(kb: KnowledgeBase, site: str | None, links: list[Link]) -> dict[Link, Target]:
    targets = {link: Target(link.item) for link in links}
    titles: dict[str, dict[Link, str]] = {}
    for link in links:
        wiki = link.site or site
        if wiki and link.title and not (link.item or link.missing):
            titles.setdefault(wiki, {})[link] = link.title
    for wiki, own in titles.items():
        # An index without the page's own wiki is the user's mistake; a stray link is not.
        if wiki == site or kb.holds_site(wiki):
            pages = kb.pages(wiki, own.values())
            targets |= {link: pages[title] for link, title in own.items() if title in pages}
    return targets


def _problem(
    link: Link, target: Target, entity: Entity | None, language: str, non_topic_item: bool
) -> Reason | None:
    title = link.title or ""
    if link.fragment or target.fragment:
        return Reason.INDIRECT_LINK
    if non_topic_item or target.disambiguation:
        return Reason.NOT_A_TOPIC
    if is_non_topic_title(target.redirect or title, language):
        return Reason.NOT_A_TOPIC
    if not target.item:
        return Reason.UNRESOLVED
    if not target.redirect or (
        entity and is_another_name(title, target.redirect, entity, language)
    ):
        return None
    return Reason.INDIRECT_LINK
