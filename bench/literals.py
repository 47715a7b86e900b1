"""How fast the literals read real table cells, beside dateutil where that is installed."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec

from bench.data import DATA
from core.documents import parse
from core.documents.files import read_pages
from core.literals import parse_coordinate, parse_period, parse_quantity, parse_time

Cell = tuple[str, str, str]  # text, language, header


def cells(language: str) -> Iterator[Cell]:
    for raw in read_pages(DATA / "wikipedia" / f"{language}wiki-pages.xml.bz2"):
        for table in parse(raw).tables:
            for row in table.rows:
                for header, cell in zip(table.header, row.cells, strict=True):
                    if cell.text:
                        yield cell.text, language, header.text


def all_four(text: str, language: str, header: str) -> None:
    parse_time(text, language)
    parse_period(text, language)
    parse_quantity(text, language, header)
    parse_coordinate(text, language)


def dateutil(text: str, *_: str) -> None:
    from dateutil.parser import parse as parse_date

    with suppress(ValueError, ArithmeticError):
        parse_date(text, ignoretz=True)


def measure(name: str, read: Callable[[str, str, str], object], sample: list[Cell]) -> None:
    start = time.process_time()
    for cell in sample:
        read(*cell)
    microseconds = (time.process_time() - start) / len(sample) * 1e6
    print(f"{name}: {microseconds:.1f} µs of CPU a cell, over {len(sample):,} cells")


def main() -> None:
    english = list(cells("en"))
    others = [cell for language in ("de", "fr", "it", "ja", "ru") for cell in cells(language)]
    measure("parse_time, English", lambda text, language, _: parse_time(text, language), english)
    if find_spec("dateutil"):
        measure("dateutil, English", dateutil, english)
    measure("all four parsers, five other languages", all_four, others)


if __name__ == "__main__":
    main()
