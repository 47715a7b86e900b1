"""Reading V1 commands."""

import csv
import re

from core.errors import InputError
from core.wikibase.quickstatements.parsing import parse_item, parse_statement, shown
from core.wikibase.statements import Rank, Statement

TERM_KEY = re.compile(r"[LDAS][a-z][a-z_-]+")
TERMS_UNSUPPORTED = "labels, descriptions, aliases and sitelinks are not supported"
REMOVALS_UNSUPPORTED = "removals are not supported"
CREATION_UNSUPPORTED = "creating entities is not supported"

_UNSUPPORTED = {
    "CREATE": CREATION_UNSUPPORTED,
    "LAST": CREATION_UNSUPPORTED,
    "MERGE": "merges are not supported",
    "REMOVE": REMOVALS_UNSUPPORTED,
    "SWITCH": "changing a statement is not supported",
}
_RANKS: dict[str, Rank] = {
    "R+": "preferred",
    "Rpreferred": "preferred",
    "R0": "normal",
    "Rnormal": "normal",
    "R-": "deprecated",
    "Rdeprecated": "deprecated",
}
_PROPERTY = re.compile(r"[Pp]\d+")
# A summary, or text up to the quote before the next separator. The bounds keep time linear.
_SUMMARY_OR_TEXT = r'/\*.{0,1000}?\*/|(?:[\w-]{1,20}:)?["“].{0,1510}?["”](?=%s|\s*/\*|\s*$)'
_PIPED_FIELD = re.compile(_SUMMARY_OR_TEXT % r"\s*\|" + r"|\|\||[^|\s](?:(?!\s/\*)[^|])*")
_SPACED_FIELD = re.compile(_SUMMARY_OR_TEXT % r"\s+!?[PS]\d+\s" + r"|\S+")


def split_commands(line: str) -> list[list[str]]:
    """A line's commands as fields, which tabs, pipes or (once pasted) spaces separate."""
    if "\t" in line:
        if line.startswith('"'):  # a spreadsheet quoted every cell
            return [split_cells(line, "\t")]
        if line.endswith("*/") and "/*" in line:
            line = line.rpartition("/*")[0]
        return [[field.strip() for field in line.strip().split("\t")]]
    commands: list[list[str]] = [[]]
    piped = "|" in line.partition('"')[0]
    for field in (_PIPED_FIELD if piped else _SPACED_FIELD).findall(line):
        if field == "||":
            commands.append([])
        elif not field.startswith("/*"):
            commands[-1].append(field.strip())
    return commands


def split_cells(line: str, delimiter: str) -> list[str]:
    """One line as a CSV row. No value has a line break, so a stray quote spoils only its line."""
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(str(error)) from error
    return [cell.strip() for cell in cells]


def parse_command(fields: list[str]) -> tuple[str, Statement]:
    """The item and statement that a command adds."""
    subject, *rest = filter(None, fields)
    if message := _UNSUPPORTED.get(subject.upper().partition("_")[0]):
        raise InputError(message)
    if subject.startswith("-"):
        raise InputError(REMOVALS_UNSUPPORTED)
    if len(rest) < 2:
        raise InputError(f"{shown(' '.join(fields))} is not item, property and value between tabs")
    item = parse_item(subject.removeprefix("+"))
    if TERM_KEY.fullmatch(rest[0]):
        raise InputError(TERMS_UNSUPPORTED)
    rank = _RANKS[rest.pop(2)] if len(rest) > 2 and rest[2] in _RANKS else "normal"
    keys, values = [rest[0].removeprefix("!"), *rest[2::2]], rest[1::2]
    # Skipping an empty field must not turn the next key into a value.
    if len(keys) > len(values) or ("" in fields and any(map(_PROPERTY.fullmatch, values))):
        raise InputError("a property has no value")
    return item, parse_statement(zip(keys, values, strict=True), rank)
