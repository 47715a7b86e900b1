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
    """Resolve a page's links in one batch. Off the wiki (`site` is None), titles lead nowhere."""
    links = list(dict.fromkeys(links))
    titles = sorted(
        {link.title for link in links if link.title and not (link.missing or link.item)}
    )
    pages = kb.pages(site, titles) if site and titles else {}
    targets = {link: _target(link, pages) for link in links}
    entities = kb.entities(sorted({target.item for target in targets.values() if target.item}))
    non_topics = non_topic_items(kb, entities.values())
    language = (site or "").partition("wik")[0]

    resolved = {}
    for link, target in targets.items():
        entity = entities.get(target.item or "")
        item = entity.id if entity else target.item
        title = target.redirect or link.title or ""
        problem: Reason | None
        if link.fragment or target.fragment:
            problem = Reason.INDIRECT_LINK
        elif target.disambiguation or item in non_topics or is_non_topic_title(title, language):
            problem = Reason.NOT_A_TOPIC
        else:
            problem = _identity_problem(link, target, entity, language)
        resolved[link] = Linked(item, problem)
    return resolved


def page_item(kb: KnowledgeBase, page: Page) -> Linked:
    """The item that a page is about."""
    link = Link(0, 0, page.title, item=page.item)
    return resolve_links(kb, page.site, [link])[link]


def _target(link: Link, pages: dict[str, Target]) -> Target:
    if link.item or link.missing or not link.title:
        return Target(link.item)
    return pages.get(link.title, Target())


def _identity_problem(
    link: Link, target: Target, entity: Entity | None, language: str
) -> Reason | None:
    if not target.item:
        return Reason.UNRESOLVED
    if not target.redirect:
        return None
    same = entity and is_another_name(link.title or "", target.redirect, entity, language)
    return None if same else Reason.INDIRECT_LINK
