"""Items and dates around a table: in the page's title, the headings and the caption."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from core.documents.model import Link, Page, Table
from core.kb import KnowledgeBase
from core.lexicon.words import WORDING, YEAR
from core.linking.links import Linked
from core.readers.tables.description import Constant
from core.wikibase import EntityId, Time

Role = Literal["page", "nearby", "office", "year"]

PROPER_NAME = re.compile(r"(?:\b(?:of|in|at|by|for|from|to)(?: the)?|\d)((?: [A-Z][\w.'’-]*)+)")
_RANGE = re.compile(r"\d\s*[-–/]\s*\d|\ds\b")


class ContextValue(NamedTuple):
    """A constant that may take part in a table's statements, and how it came to be there."""

    node: Constant
    role: Role


def context_links(page: Page, table: Table) -> list[Link]:
    """The caption's links, and links to the pages that the title and nearest heading may name."""
    titles = [*map(str.strip, PROPER_NAME.findall(page.title)), *table.headings[-1:]]
    guesses = [Link(0, 0, title) for title in titles if title != page.title and "|" not in title]
    return [*(table.caption.links if table.caption else ()), *guesses]


def only_year(text: str) -> Constant | None:
    """The year that a text names, unless it names several, a range or a decade."""
    years = set(YEAR.findall(text))
    if len(years) != 1 or _RANGE.search(text):
        return None
    return Constant(Time.of(int(years.pop())), context=True)


def implied_office(kb: KnowledgeBase, page: Page) -> str | None:
    """The seat that the people listed on a legislature's or a constituency's page hold."""
    for rule in WORDING["offices"]:
        if match := re.search(rule["title"], page.title):
            name = match.groupdict().get("name", "").strip()
            for office in rule["offices"]:
                for bearers in kb.named([office.format(name=name)], "en").values():
                    return bearers[0] if len(bearers) == 1 else None
            return None
    return None


def context_values(
    page: Page, table: Table, subject: Linked, office: str | None, resolved: Mapping[Link, Linked]
) -> tuple[ContextValue, ...]:
    """The page's own item comes first."""
    roles: dict[Constant, Role] = {}
    nearby = (resolved[link] for link in context_links(page, table))
    for linked in (subject, *nearby):
        if linked.item and not linked.problem:
            node = Constant(EntityId(linked.item), context=True)
            roles.setdefault(node, "page" if linked is subject else "nearby")
    if office:
        roles.setdefault(Constant(EntityId(office)), "office")
    texts = (table.caption.text if table.caption else "", *reversed(table.headings), page.title)
    if year := next(filter(None, map(only_year, texts)), None):
        roles[year] = "year"
    return tuple(ContextValue(*entry) for entry in roles.items())
