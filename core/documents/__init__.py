"""Wikitext, HTML and CSV, read into one model.

The parsers are imported on first use, since every command needs the model and few need them.
"""

from core.documents.model import Document, Page, RawPage, Table
from core.errors import InputError

__all__ = ["Document", "RawPage", "from_html", "from_wikitext", "parse"]


def from_wikitext(text: str, page: Page) -> Document:
    """Read wikitext."""
    from core.documents.wikitext import document

    return document.from_wikitext(text, page)


def from_html(html: str, page: Page) -> Document:
    """Read HTML as a wiki serves it, as Parsoid writes it, or from any other site."""
    from core.documents.html import document

    return document.from_html(html, page)


def parse(raw: RawPage) -> Document:
    """The Document of a page from `files.read_pages` or from a wiki.

    Raises InputError for an unreadable record. Each part of the Document is read when it is
    first used, and may raise LimitError then.
    """
    if isinstance(raw.content, Table):
        return Document(raw.page, tables=(raw.content,))
    if raw.format == "unreadable":
        raise InputError(raw.content)
    read = from_html if raw.format == "html" else from_wikitext
    return read(raw.content, raw.page)
