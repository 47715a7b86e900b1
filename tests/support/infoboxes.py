"""Small wikis for the infobox reader."""

from xml.sax.saxutils import escape

from core.documents import from_wikitext
from core.documents.model import Page
from core.readers import Guidance
from core.readers.infoboxes import read
from core.suggestions.model import sift
from core.wikibase import value_key


def box(name, /, **parameters):
    lines = "".join(f"\n| {key} = {value}" for key, value in parameters.items())
    return "{{" + name + lines + "\n}}\n"


def page(title, text, site="enwiki"):
    return from_wikitext(text, Page(title, site.removesuffix("wiki"), site))


def read_page(document, kb, *files):
    """Candidates and drops."""
    drops = []
    return sift(read(document, kb, Guidance(infobox_files=files)), drops), drops


def said(candidates):
    """Each statement as a line such as `P39 Q7 P580=1990`."""
    return [
        " ".join(
            [
                f"{c.statement.property} {short(c.statement.value)}",
                *(f"{snak.property}={short(snak.value)}" for snak in c.statement.qualifiers),
            ]
        )
        for c in candidates
    ]


def short(value):
    if hasattr(value, "time"):
        return value.time[1:11].replace("-00", "")
    return value_key(value)


def dump(texts, site):
    """An XML export of the texts, by title."""
    pages = "".join(
        f"<page><title>{escape(title)}</title><ns>0</ns><id>1</id>"
        f"<revision><id>1</id><text>{escape(text)}</text></revision></page>"
        for title, text in texts.items()
    )
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" '
        f'xml:lang="{site.removesuffix("wiki")}"><siteinfo><dbname>{site}</dbname></siteinfo>'
        f"{pages}</mediawiki>"
    )
