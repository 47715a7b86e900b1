"""Parsing HTML, and what an element's attributes say about it."""

import re
from typing import TypeAlias

from lxml import etree

from core.documents import limits
from core.errors import LimitError

Element: TypeAlias = etree._Element

UNKNOWN_CLASS = "wikiglean-unknown"  # stands where wikitext had a template we cannot render
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


def parse_html(html: str) -> Element:
    """The root of a page or a fragment, however broken its markup."""
    limits.check(len(html), limits.HTML_CHARACTERS, "characters of HTML")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False
    )
    root = etree.fromstring(html.encode(errors="replace"), parser)
    # At its own limits libxml2 stops reading and hands back the part that it has.
    for error in parser.error_log.filter_from_fatals():
        if "depth" in error.message:
            raise LimitError("elements nested more than 256 deep")
        if error.type_name == "ERR_RESOURCE_LIMIT":
            raise LimitError("more than 10,000,000 bytes in one text or attribute")
    return etree.Element("html") if root is None else root


def classes(element: Element) -> list[str]:
    """The names in an element's `class`."""
    return element.get("class", "").split()


def is_hidden(element: Element) -> bool:
    """Whether an element's own attributes keep it from being seen."""
    style = element.get("style")
    return bool(style and _HIDDEN_STYLE.search(style)) or element.get("hidden") == ""
