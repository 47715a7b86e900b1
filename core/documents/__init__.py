"""Wikitext, HTML and CSV, read into one model."""

from core.documents.html.document import from_html
from core.documents.model import Document, RawPage, Table
from core.documents.wikitext.document import from_wikitext
from core.errors import InputError

__all__ = ["Document", "RawPage", "from_html", "from_wikitext", "parse"]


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
