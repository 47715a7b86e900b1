"""A web page as a visitor reads it, and the data that it embeds."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct


class Block(Struct):
    """One line of the page as laid out: a paragraph, heading, list item, label or cell."""

    text: str
    kind: Literal["text", "heading", "label", "item", "cell"] = "text"
    label: int | None = None  # the block that names this one: a term, row header or column header
    heading: int | None = None  # the block that heads its section; for a heading, the one above
    row: int | None = None  # in `WebPage.rows`; a label beside its value is not a row
    hint: str = ""  # the class of its element, which often names the field
    furniture: bool = False  # in a menu or footer


class WebRow(Struct, frozen=True):
    """A data row of a table. Each of its blocks has the column's header as its `label`."""

    blocks: range
    table: int  # the first block of the table
    caption: int | None = None
    inherited: tuple[int, ...] = ()  # cells that span down into it from rows above


class Thing(Struct, frozen=True):
    """An object in JSON-LD or microdata. One nested in it is a Thing too, and a value by name."""

    types: tuple[str, ...]  # such as Person
    name: str
    fields: tuple[tuple[str, str], ...]  # such as ("birthDate", "1902-05-04")
    role: str = ""  # the key that it is nested under, such as publisher


@dataclass(frozen=True, eq=False)
class WebPage:
    """A page of any site, or a PDF."""

    url: str
    title: str
    language: str
    blocks: tuple[Block, ...] = ()
    rows: tuple[WebRow, ...] = ()
    things: tuple[Thing, ...] = ()
    meta: dict[str, str] = field(default_factory=dict)  # by lower-case name, such as og:title

    def fields(self) -> list[tuple[str, str]]:
        """The label and value of each entry in a fact box, and of each line like "Born: 1902"."""
        pairs = []
        for block in self.blocks:
            if block.furniture or block.row is not None:
                continue
            if length := inline_label_length(block.text):
                pairs.append((block.text[: length - 1].strip(), block.text[length:].strip()))
            elif block.label is not None:
                pairs.append((self.blocks[block.label].text.rstrip(": "), block.text))
        return pairs


LONGEST_LABEL = 40


def inline_label_length(text: str) -> int:
    """The length of "Born:" in "Born: 1902"; 0 where a line does not start with a label."""
    head = text[:LONGEST_LABEL].replace("：", ": ")
    label, colon, _ = head.partition(": ")
    return len(label) + 1 if colon and label[:1].isalpha() and label.count(" ") < 5 else 0
