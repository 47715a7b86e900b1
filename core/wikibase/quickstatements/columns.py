"""Reading the CSV form, in which a header says what each column adds."""

import re
from collections.abc import Iterator

from core.errors import InputError
from core.wikibase.quickstatements.parsing import parse_item, parse_statement, shown
from core.wikibase.quickstatements.v1 import (
    CREATION_UNSUPPORTED,
    REMOVALS_UNSUPPORTED,
    TERM_KEY,
    TERMS_UNSUPPORTED,
    split_cells,
)
from core.wikibase.statements import Statement

HEADER = re.compile(r'[,;\t]*"?qid"? *([,;\t])', re.IGNORECASE)
_MAIN = re.compile(r"-?[Pp]\d+")
_DEPENDENT = re.compile(r"((?i:qal|s))(\d+)")
# Spreadsheets that save with semicolons are those that write a thousand as 1.000.
_GROUPED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_V1_KEYS = {"S": "!S", "s": "S"}  # in CSV, a capital starts a reference


class Columns:
    """A header, and the reading of the rows under it."""

    def __init__(self, line: str, delimiter: str) -> None:
        self._delimiter = delimiter
        self._names = split_cells(line, delimiter)
        self._item_column = [name.lower() for name in self._names].index("qid")
        # Each command's columns, with their V1 keys.
        self._commands: list[list[tuple[int, str]]] = []
        for index, name in enumerate(self._names):
            if dependent := _DEPENDENT.fullmatch(name):
                if not self._commands:
                    raise InputError(f"column {name} must come after a property such as P31")
                key = _V1_KEYS.get(dependent[1], "P") + dependent[2]
                self._commands[-1].append((index, key))
            elif _MAIN.fullmatch(name) or TERM_KEY.fullmatch(name.removeprefix("-")):
                self._commands.append([(index, name)])
            elif index != self._item_column and name not in ("#", ""):
                raise InputError(f"{shown(name)} is not a column such as P31, qal580 or S854")

    def commands(self, line: str) -> Iterator[tuple[str, list[tuple[str, str]]]]:
        """A row's item with each command's keys and fields, empty cells left out."""
        cells = split_cells(line, self._delimiter)
        width = len(self._names)
        if any(cells[width:]) or any(c and not n for c, n in zip(cells, self._names, strict=False)):
            raise InputError(f"a cell has no header; is a {self._delimiter!r} outside quotes?")
        if self._delimiter == ";" and (doubtful := next(filter(_GROUPED.fullmatch, cells), None)):
            raise InputError(f"{doubtful} may have a thousands point; save the file with commas")
        cells += [""] * (width - len(cells))
        for columns in self._commands:
            if cells[columns[0][0]]:
                yield cells[self._item_column], _filled(columns, cells)


def _filled(columns: list[tuple[int, str]], cells: list[str]) -> list[tuple[str, str]]:
    pairs, starts_reference = [], False
    for index, key in columns:
        starts_reference |= key.startswith("!")
        if not cells[index]:
            continue
        if starts_reference and not key.startswith("P"):
            key, starts_reference = "!" + key.removeprefix("!"), False
        pairs.append((key, cells[index]))
    return pairs


def parse_cells(item: str, pairs: list[tuple[str, str]]) -> tuple[str, Statement]:
    """The item and statement of one of a row's commands."""
    if not item:
        raise InputError(CREATION_UNSUPPORTED)
    if pairs[0][0].startswith("-"):
        raise InputError(REMOVALS_UNSUPPORTED)
    if TERM_KEY.fullmatch(pairs[0][0]):
        raise InputError(TERMS_UNSUPPORTED)
    return parse_item(item), parse_statement(pairs)
