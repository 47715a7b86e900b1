"""A page as lines and sentences, indexed so that a statement is checked against few of them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from core.documents.web import Block, Thing, WebPage
from core.documents.webpage.model import inline_label_length
from core.text.language import entries, wording
from core.text.markers import SMALL, Marker, Markers, find_markers
from core.text.mentions import Mention, name_runs
from core.text.sentences import split_sentences
from core.text.words import Words, fold

_PART_BREAK = re.compile(r"[,;:()—|•·/]|[-–] |--")
_TELLING_META = re.compile(r"description|site_name|published|^citation_|^dc")
_OPENING = 200
_WIDEST_ROW = 50  # lines to each side
_LONGEST_FRAGMENT = 14
_LONGEST_SENTENCE = 1500  # characters; more without a full stop is a dump of data, read in pieces


class Passage(Words):
    """A sentence, or a line that is none."""

    def __init__(self, line: "Line", start: int, end: int) -> None:
        super().__init__(line.text[start:end], line.language)
        self.line = line
        self.offset = start

    @cached_property
    def markers(self) -> Markers:
        return find_markers(self)

    @cached_property
    def runs(self) -> list[Mention]:
        return name_runs(self, self.markers)

    @cached_property
    def is_fragment(self) -> bool:
        """Whether it is a caption or the value of a field, not a sentence."""
        has_clause = any(marked & {"copulas", "pronouns"} for marked in self.markers)
        return len(self) <= _LONGEST_FRAGMENT and not has_clause

    @property
    def after_label(self) -> int:
        """The first word after a label in the same line, as in "Born: 1902"."""
        return self.covering((max(self.line.value_start - self.offset, 0), len(self.text)))[0]

    def has(self, marker: Marker, start: int = 0, end: int | None = None) -> bool:
        """Whether a word of a kind is among the words `[start, end)`."""
        return any(marker in marked for marked in self.markers[max(start, 0) : end])

    def part(self, start: int, end: int) -> tuple[int, int]:
        """The words around `[start, end)`, as far as the nearest commas, brackets or dashes."""
        while start > 0 and not _PART_BREAK.search(self.gap(start, start)):
            start -= 1
        while end < len(self) and not _PART_BREAK.search(self.gap(end, end)):
            end += 1
        return start, end

    def plain_words(self, start: int, end: int) -> int:
        """How many of some words are neither small words, names nor numbers."""
        return sum(
            self.written(index)[0].islower() and not self.markers[index] & SMALL
            for index in range(start, end)
        )


@dataclass(eq=False)
class Line:
    """A block of the page, or one field of its embedded data."""

    index: int
    block: Block
    language: str
    label: str
    thing: Thing | None = None
    value_start: int = 0  # after a label of its own, as in "Born: 1902"

    @property
    def text(self) -> str:
        return self.block.text

    @cached_property
    def passages(self) -> list[Passage]:
        spans = split_sentences(self.text, self.language)
        if self.block.kind == "heading" or self.block.row is not None:
            spans = [(0, len(self.text))]
        return [
            Passage(self, piece, min(piece + _LONGEST_SENTENCE, end))
            for start, end in spans
            for piece in range(start, end, _LONGEST_SENTENCE)
        ]


class Lines:
    """The blocks of a page under their own numbers, then its title and embedded data."""

    def __init__(self, page: WebPage) -> None:
        self.language = page.language
        self.rows = page.rows
        self._value_headers = entries(wording(page.language).value_headers)
        self.all = [self._line(index, page) for index in range(len(page.blocks))]
        self.title = self._add(Block(page.title, "heading"), "")
        meta = tuple(pair for pair in page.meta.items() if _TELLING_META.search(pair[0]))
        for thing in (*page.things, Thing(("WebPage",), page.title, meta)):
            for key, text in (*thing.fields, *(("type", name) for name in thing.types)):
                if key == "url" or not (text.startswith("http") or "keywords" in key):
                    self._add(Block(text), key, thing)
        folded = [fold(f"{line.label} {line.text}\n") for line in self.all]
        self.folded = "".join(folded)
        self._starts = [0, *accumulate(map(len, folded))]

    def _line(self, index: int, page: WebPage) -> Line:
        block = page.blocks[index]
        above = "" if block.label is None else page.blocks[block.label].text
        if block.row is not None and above.lower() in self._value_headers:
            first = page.rows[block.row].blocks.start  # a table of "Property" and "Value"
            block, above = replace(block, label=first, row=None), page.blocks[first].text
        length = inline_label_length(block.text) if block.kind != "heading" else 0
        if above and block.text[:length].endswith(" :"):  # "Published: London : Penguin"
            length = 0
        return Line(index, block, page.language, block.text[:length] or above, None, length)

    def _add(self, block: Block, label: str, thing: Thing | None = None) -> Line:
        self.all.append(Line(len(self.all), block, self.language, label, thing))
        return self.all[-1]

    def holding(self, keywords: Iterable[str], among: set[int] | None = None) -> list[Line]:
        """The lines, outside menus, whose label or text holds one of some folded strings."""
        found: set[int] = set()
        for keyword in keywords:
            if among is None:
                found.update(self._search(keyword))
            else:
                found.update(index for index in among if self._holds(index, keyword))
        return [self.all[index] for index in sorted(found) if not self.all[index].block.furniture]

    def _holds(self, index: int, keyword: str) -> bool:
        return self.folded.find(keyword, self._starts[index], self._starts[index + 1]) >= 0

    def _search(self, keyword: str) -> Iterator[int]:
        offset = self.folded.find(keyword)
        while 0 <= offset < len(self.folded):
            index = bisect_right(self._starts, offset) - 1
            yield index
            offset = self.folded.find(keyword, self._starts[index + 1])

    def headings(self, line: Line) -> list[Line]:
        """The caption of a line's table and the headings above it, nearest first."""
        caption = None if line.block.row is None else self.rows[line.block.row].caption
        found = [] if caption is None else [self.all[caption]]
        while line.block.heading is not None:
            line = self.all[line.block.heading]
            found.append(line)
        return found

    def row(self, line: Line) -> list[Line]:
        """The cells of a line's table row; none outside a table."""
        if line.block.row is None:
            return []
        row = self.rows[line.block.row]
        first = max(row.blocks.start, line.index - _WIDEST_ROW)
        near = range(first, min(row.blocks.stop, line.index + _WIDEST_ROW))
        return [self.all[index] for index in (*row.inherited, *near)]

    @cached_property
    def opening(self) -> list[Line]:
        """The first lines outside menus."""
        return [line for line in self.all[: self.title.index] if not line.block.furniture][
            :_OPENING
        ]

    @cached_property
    def sections(self) -> dict[int, list[int]]:
        """The lines right under each heading."""
        sections: dict[int, list[int]] = {}
        for line in self.all:
            if line.block.heading is not None:
                sections.setdefault(line.block.heading, []).append(line.index)
        return sections

    @cached_property
    def labelled(self) -> dict[str, list[int]]:
        """Where each label stands, outside tables. One that recurs belongs to many records."""
        places: dict[str, dict[int, None]] = {}
        for line in self.all[: self.title.index]:
            if line.label and line.block.row is None:
                places.setdefault(line.label, {})[self.label_index(line)] = None
        return {label: list(indexes) for label, indexes in places.items()}

    @staticmethod
    def label_index(line: Line) -> int:
        """The line that holds a line's label, which may be itself."""
        return line.index if line.value_start or line.block.label is None else line.block.label


_INDEXED: WeakKeyDictionary[WebPage, Lines] = WeakKeyDictionary()


def lines_of(page: WebPage) -> Lines:
    """A page's index, built once and kept as long as the page."""
    if page not in _INDEXED:
        _INDEXED[page] = Lines(page)
    return _INDEXED[page]
