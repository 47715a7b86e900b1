"""Pages from the files that users have."""

from collections.abc import Iterator
from pathlib import Path

from core.compression import SUFFIXES, open_compressed
from core.documents import limits
from core.documents.html.identity import identify
from core.documents.model import Page, RawPage
from core.documents.records import read_records
from core.documents.spreadsheet import read_spreadsheet
from core.documents.titles import normalise, wikipedia_page
from core.documents.xml_dump import read_dump
from core.errors import InputError, LimitError

_KINDS = {
    **dict.fromkeys([".wiki", ".wikitext", ".mediawiki", ".txt"], "wikitext"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".csv", ".tsv"], "spreadsheet"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "records"),
    ".xml": "dump",
}


def read_pages(
    path: Path | str, title: str | None = None, language: str | None = None
) -> Iterator[RawPage]:
    """Stream the articles in a file, compressed or not; a dump's redirects are left out.

    `title` names the page in a file that holds one, and picks it from a file that holds many.
    `language` serves where the file does not say its own. A file that cannot be read raises
    InputError; one bad record does so only when it is parsed.
    """
    path, language = Path(path), language or "en"
    name = Path(path.stem) if path.suffix.lower() in SUFFIXES else Path(path.name)
    # Parts of Wikimedia's dumps are named like `enwiki-pages-articles1.xml-p1p41242.bz2`.
    kind = _KINDS.get(name.suffix.lower().partition("-")[0])
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if kind is None:
        raise InputError(
            f"{path} is not a kind of file that holds pages: "
            "give a .wiki, .html, .csv, .tsv, .xml or .jsonl file"
        )
    if kind in ("dump", "records"):
        pages = _articles(path, language) if kind == "dump" else read_records(path, language)
        yield from _titled(pages, title, path) if title else pages
        return
    text = _read_text(path)
    if kind == "wikitext":
        yield RawPage(wikipedia_page(title or name.stem, language), "wikitext", text)
    elif kind == "html":
        yield RawPage(identify(text, name.stem, title, language), "html", text)
    else:
        table = read_spreadsheet(text, path, language)
        yield RawPage(Page(title or name.stem, language), "table", table)


def _articles(path: Path, language: str) -> Iterator[RawPage]:
    for entry in read_dump(path, language):
        if entry.namespace == 0 and entry.redirect is None:
            yield RawPage(entry.page, "wikitext", entry.text)


def _titled(pages: Iterator[RawPage], title: str, path: Path) -> Iterator[RawPage]:
    wanted, found = normalise(title), False
    for raw in pages:
        if normalise(raw.page.title) == wanted:
            found = True
            yield raw
    if not found:
        raise InputError(f'{path} has no page titled "{title}"')


def _read_text(path: Path) -> str:
    with open_compressed(path) as stream:
        data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise LimitError(f"{path} is larger than {limits.FILE_BYTES:,} bytes")
    if not data.strip():
        raise InputError(f"{path} is empty")
    not_text = InputError(f"{path} is not UTF-8 text: save it again with the encoding UTF-8")
    if b"\0" in data:
        raise not_text
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_text from error
