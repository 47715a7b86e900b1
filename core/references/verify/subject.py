"""Where a page speaks of the statement's subject."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from core.documents.web import Thing, WebPage
from core.references.verify.clauses import is_agent, is_possessor
from core.references.verify.lines import Line, Lines, Passage
from core.references.verify.names import all_names
from core.references.verify.topic import Likeness, is_known_page, is_namesake, likeness, page_names
from core.references.verify.traits import own_wording
from core.text.language import entries, wording
from core.text.mentions import Mention, Names
from core.text.words import folded_words
from core.wikibase import Entity

_PAGE_TYPES = ("Article", "Page", "Posting", "Review", "ImageObject", "VideoObject", "WebSite")
_HEADLINE_WORDS = 5
_LOOK_BACK = 12  # sentences, for what a pronoun means
_NEAR = 8  # lines
_LEAD_WORDS = 12
_MOST_NAMINGS = 300


class Subject:
    """One item on one page."""

    def __init__(self, item: Entity, page: WebPage, lines: Lines, asked: str, known: bool) -> None:
        self._lines = lines
        self.asked = asked
        self.label = item.label(page.language) or ""
        self.written = all_names(item, page.language)
        titles = {title: self.likeness(title) for title in page_names(page)}
        self.topic = max(titles.values(), default=Likeness.NONE)
        if known or is_known_page(page, item):
            self.topic = Likeness.SAME
        self.is_namesake = not known and is_namesake(filter(titles.get, titles), item, asked)
        own_titles = [title for title, alike in titles.items() if alike >= Likeness.CLOSE]
        short_titles = [title.partition("(")[0] for title in own_titles if "," not in title]
        self.names = Names(self.written + short_titles, page.language)
        if self.topic < Likeness.CLOSE:
            self.topic = self._topic_by_text()

    def likeness(self, title: str) -> Likeness:
        """How surely a heading or cell names the subject."""
        return likeness(self.written, title, self._lines.language)

    def _topic_by_text(self) -> Likeness:
        """Where the title does not settle it: whether the text opens with the subject's name."""
        visible = self._lines.opening
        if all(is_usual_heading(line) for line in visible if line.block.hint == "h1"):
            firsts = (line for line in visible[:_NEAR] if line.block.kind in ("text", "label"))
            if any(self.is_name_line(line) and self._is_unheaded(line) for line in firsts):
                return Likeness.CLOSE
        name_headers = entries(wording(self._lines.language).name_headers)
        fields = [line for line in visible if line.label.lower().rstrip(": ") in name_headers]
        is_record = len(fields) == 1 and fields[0].block.row is None  # "Name: Ada Hill"
        if is_record and self.likeness(fields[0].text[fields[0].value_start :]) == Likeness.SAME:
            return Likeness.CLOSE
        prose = (line for line in visible if line.text.count(" ") > _LEAD_WORDS)
        lead = next((line for line in prose if line.block.heading is not None), None)
        if (
            lead
            and self.topic
            and any(m.start < 2 for m in self.mentions(lead.passages[0]) if not m.is_short)
        ):
            return Likeness.CLOSE
        return self.topic

    def _is_unheaded(self, line: Line) -> bool:
        return all(heading.block.hint == "h1" for heading in self._lines.headings(line))

    @cached_property
    def named_lines(self) -> list[Line]:
        """The first lines that give the subject's whole name."""
        named = (
            line
            for line in self._lines.holding(self.names.keywords)
            if any(self.names.find(passage) for passage in line.passages)
        )
        return list(islice(named, _MOST_NAMINGS))

    def scope(self) -> set[int] | None:
        """The lines that could be about the subject; None where that is any of them."""
        if self.topic:
            return None
        scope: set[int] = set()
        if self.named_lines:
            scope.update(line.index for line in self._lines.holding(self.names.short_keywords))
        for line in self.named_lines:
            if row := self._lines.row(line):
                scope.update(cell.index for cell in row)
            else:
                reach = _LOOK_BACK * (3 if line.thing else 1)
                scope.update(range(max(line.index - reach, 0), line.index + reach))
                section = self._lines.sections.get(line.index, [])
                scope.update(section, *(self._lines.sections.get(i, ()) for i in section))
        return {index for index in scope if index < len(self._lines.all)}

    def mentions(self, passage: Passage) -> list[Mention]:
        """Its names in a passage; short ones only on its own page, or after the whole name."""
        found = self.names.find_short(passage, passage.markers)
        may_be_short = self.topic or self._is_introduced(passage)
        return [
            mention
            for mention in found
            if (may_be_short or not mention.is_short) and not _is_in_longer_name(passage, mention)
        ]

    def _is_introduced(self, passage: Passage) -> bool:
        index = passage.line.index
        return any(0 <= index - line.index < _LOOK_BACK for line in self.named_lines)

    def owns(self, thing: Thing) -> Likeness:
        """How surely embedded data describes the subject, and not an article about it."""
        if any(name.endswith(_PAGE_TYPES) for name in thing.types):
            alike = self.likeness(thing.name.partition(" - ")[0])
            is_the_article = alike == Likeness.SAME and self.label.count(" ") >= _HEADLINE_WORDS - 1
            return alike if is_the_article else Likeness.NONE
        return self.likeness(thing.name)

    def is_name_line(self, line: Line) -> bool:
        """Whether a line is the subject's name and little else, as a heading is."""
        least = Likeness.RELATED if line.block.hint == "h1" else Likeness.CLOSE
        return self.likeness(line.text) >= least

    def lines_since_name(self, line: Line) -> int | None:
        """How far a line is below the subject's name; None where that is far."""
        if line.index >= self._lines.title.index:
            return None
        above = self._lines.all[max(line.index - _NEAR, 0) : line.index]
        return next(
            (n for n, each in enumerate(reversed(above), 1) if self.is_name_line(each)), None
        )

    def is_beside_title(self, line: Line) -> bool:
        """Whether a line is right above or under the subject's name as the main heading."""
        beside = self._lines.all[max(line.index - 1, 0) : line.index + 2]
        return any(each.block.hint == "h1" and self.is_name_line(each) for each in beside)

    def is_spoken_of(self, passage: Passage) -> bool | None:
        """Whether the last sentence before this one that names its topic names the subject."""
        for earlier in islice(self._before(passage), _LOOK_BACK):
            if earlier.line.block.kind == "heading":
                return True if self.is_name_line(earlier.line) else None
            if (own := self.opens(earlier)) is not None and not (own and earlier.is_fragment):
                return own
        return None

    def _before(self, passage: Passage) -> Iterator[Passage]:
        line = passage.line
        yield from reversed(line.passages[: line.passages.index(passage)][-_LOOK_BACK:])
        for index in range(line.index - 1, -1, -1) if line.index < self._lines.title.index else ():
            yield from reversed(self._lines.all[index].passages)

    def opens(self, passage: Passage) -> bool | None:
        """Whether a sentence starts with the subject or with someone else; None for neither."""
        own = {mention.start: mention for mention in self.mentions(passage)}
        runs = {run.start: run for run in passage.runs}
        for index, markers in enumerate(passage.markers[:_LEAD_WORDS]):
            if index in own or "pronouns" in markers:
                end = own[index].end if index in own else index + 1
                if is_possessor(passage, end):
                    return False
                return True if index in own else None
            if "copulas" in markers:
                return None
            run = runs.get(index)
            if run and is_agent(passage, run) and own.keys().isdisjoint(range(index, run.end)):
                return False
        return None


def is_usual_heading(line: Line) -> bool:
    """Whether a heading could stand over anyone's entry: "Personal details", "Full record"."""
    usual = entries(wording(line.language).section_words)
    usual += entries(own_wording(line.language).record_words)
    return all(word in usual for word in folded_words(line.text))


def _is_in_longer_name(passage: Passage, mention: Mention) -> bool:
    """As in "Ada Hill Library", "Mary Ada Hill" and "Rocky 2"."""
    if passage.is_fragment or wording(passage.language).capitalises_nouns:
        return False  # any word may have a capital here
    start, end = mention.start, mention.end
    before = [start - 1] if start and passage.gap(start, start) == " " else []
    after = [end] if end < len(passage) and passage.gap(end, end) == " " else []
    is_numbered = any(passage.folded[i].isdecimal() and len(passage.folded[i]) < 3 for i in after)
    return is_numbered or any(
        passage.written(index)[0].isupper() and not passage.markers[index]
        for index in before + after
    )
