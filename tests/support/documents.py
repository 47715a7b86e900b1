"""Short ways to make a Document and look at it."""

from core.documents import from_html, from_wikitext
from core.documents.titles import wikipedia_page


def wikitext(text, language="en"):
    return from_wikitext(text, wikipedia_page("Test page", language))


def html(text, language="en"):
    return from_html(text, wikipedia_page("Test page", language))


def wikitable(*lines, language="en"):
    """The one table that these lines make between `{|` and `|}`."""
    [table] = wikitext("\n".join(['{| class="wikitable"', *lines, "|}"]), language).tables
    return table


def texts(table):
    """A table's rows as text, with `?` after a cell that is unknown."""
    return [[cell.text + "?" * cell.unknown for cell in row.cells] for row in table.rows]


def header(table):
    return [cell.text for cell in table.header]


def linked(text):
    """Each link's words and where it leads."""
    return [(text.text[x.start : x.end], x.title or x.item or x.url) for x in text.links]
