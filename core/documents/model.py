"""The one type that wikitext, HTML and CSV all become. Offsets are `[start, end)` in `text`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

Span = tuple[int, int]


class Link(Struct, frozen=True):
    """A link to an article (`title`), to a web page (`url`) or straight to an `item`."""

    start: int
    end: int
    title: str | None = None  # normalised, on the document's own wiki, without the fragment
    fragment: str | None = None
    url: str | None = None
    item: str | None = None
    missing: bool = False  # a red link
    flag: bool = False  # a flag icon; with no text of its own, start equals end
    site: str | None = None  # the wiki that `title` is on, in a document that is on none


class Citation(Struct, frozen=True):
    """What a footnote or a list of sources cites."""

    text: str = ""
    url: str | None = None
    archive_url: str | None = None
    title: str | None = None
    doi: str | None = None
    isbn: str | None = None


class Footnote(Struct, frozen=True):
    """A footnote mark and what stands behind it: a source, or only a remark (`citation.text`)."""

    offset: int
    citation: Citation


class Text(Struct, frozen=True):
    """What a reader of the page sees. A line break or list item is a newline."""

    text: str = ""
    links: tuple[Link, ...] = ()
    footnotes: tuple[Footnote, ...] = ()
    bold: tuple[Span, ...] = ()
    italic: tuple[Span, ...] = ()
    struck: tuple[Span, ...] = ()
    unknown: bool = False  # it holds a template that we cannot render, so `text` is partial


class Cell(Text, frozen=True):
    """A table cell. One that spans rows or columns is the same object in each place."""

    is_header: bool = False
    background: str | None = None
    spans_columns: bool = False


class Row(Struct, frozen=True):
    """A data row, with one cell for each column."""

    cells: tuple[Cell, ...]
    section: Text | None = None  # the nearest full-width row above it


class Table(Struct, frozen=True):
    """A data table as a grid: spans expanded; header, section and total rows taken out."""

    index: int  # among the document's data tables
    header: tuple[Cell, ...]  # one a column; stacked headers are joined by newlines
    rows: tuple[Row, ...]
    caption: Text | None = None
    headings: tuple[str, ...] = ()  # outermost first
    anchor: str | None = None  # of the nearest heading
    before: Text | None = None  # the paragraph that leads into the table
    after: Text | None = None  # a footer row, or a "Source:" line that follows


class Paragraph(Struct, frozen=True):
    """A paragraph or list item of running text."""

    content: Text
    headings: tuple[str, ...] = ()
    anchor: str | None = None


class Template(Struct, frozen=True):
    """A block template, such as an infobox, with its parameters rendered."""

    name: str
    parameters: Mapping[str, Text]
    is_infobox: bool = False  # by its name; other templates may be infoboxes too
    by_label: bool = False  # read from rendered rows, so the keys are labels and not parameters
    in_lead: bool = True  # it stands before the first heading
    embedded: bool = False  # it stands inside the last template that is not


class Page(Struct, frozen=True):
    """Which page a document is. Whatever the input does not say is None, never guessed."""

    title: str
    language: str = "en"
    site: str | None = None  # the wiki's id in sitelinks, such as enwiki; None off the wiki
    url: str | None = None
    revision: int | None = None
    timestamp: str | None = None
    item: str | None = None  # where the input itself names the page's item


class RawPage(Struct, frozen=True):
    """A page not yet parsed: cheap to make and to send to another process.

    A record that could not be read has the format `unreadable` and the reason as its content.
    Parsing it raises that reason, so it is skipped and counted like any other bad page.
    """

    page: Page
    format: Literal["wikitext", "html", "table", "unreadable"]
    content: str | Table
    id: str | None = None  # the record's own id, in a JSON Lines file


@dataclass(frozen=True)
class Document:
    """A page, parsed. Each part is worked out when it is first used."""

    page: Page
    tables: Sequence[Table] = ()
    paragraphs: Sequence[Paragraph] = ()
    templates: Sequence[Template] = ()
    categories: Sequence[str] = ()
    sources: Sequence[Citation] = ()  # general references and external links, outside footnotes
