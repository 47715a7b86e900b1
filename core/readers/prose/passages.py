"""A document's sentences, each analysed only when it is needed."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from core.documents.model import Document, Paragraph, Span, Text
from core.readers.prose.clauses import VERBS, Subject, subject_of
from core.readers.prose.extractor import Extractor
from core.readers.prose.parts import Sentence
from core.text.sentences import split_sentences

LONGEST_SENTENCE = 1000  # characters; a longer one is read in pieces


class Passage:
    """A sentence in its paragraph."""

    def __init__(
        self,
        paragraph: Paragraph,
        number: int,
        span: Span,
        previous: "Passage | None",
        extractor: Extractor,
    ) -> None:
        self.paragraph = paragraph
        self.number = number  # of the paragraph
        self.start, self.end = span
        self.text = paragraph.content.text[self.start : self.end]
        self.previous = previous  # in the same section
        self._extractor = extractor

    @cached_property
    def sentence(self) -> Sentence:
        content, start, end = self.paragraph.content, self.start, self.end
        links = [
            replace(link, start=link.start - start, end=link.end - start)
            for link in content.links
            if start <= link.start < link.end <= end and (link.title or link.item)
        ]
        marked = (*content.bold, *content.italic)
        titles = [
            (a - start, b - start)
            for a, b in marked
            if start <= a and b <= end and (a, b) != (start, end)
        ]
        return self._extractor.analyse(self.text, links, titles)

    @cached_property
    def subject(self) -> Subject:
        """The subject of the main clause."""
        sentence = self.sentence
        verbs = (
            p.index for p in sentence.parts if p.tag in VERBS and not p.depth and p.word != "as"
        )
        found = (subject_of(sentence, verb, False) for verb in verbs)
        return next(
            (s for s in found if s.dropped or (s.part and s.part.tag != "relative")), Subject()
        )

    @property
    def is_struck(self) -> bool:
        return any(a < self.end and self.start < b for a, b in self.paragraph.content.struck)

    def footnotes(self) -> tuple[Text, Text]:
        """Its own, and the rest of its paragraph's: those after it first, nearest first."""
        notes = self.paragraph.content.footnotes
        is_first = not self.previous or self.previous.number != self.number
        reach = self.start - 1 if is_first else self.start
        following = len(self.paragraph.content.text[self.end :].lstrip())
        end = len(self.paragraph.content.text) - following
        own = [note for note in notes if reach < note.offset <= end]
        after = [note for note in notes if note.offset > end]
        before = [note for note in reversed(notes) if note.offset <= reach]
        return Text(footnotes=tuple(own)), Text(footnotes=(*after, *before))


def passages(document: Document, extractor: Extractor) -> Iterator[Passage]:
    """The sentences of a document, less those of sections that tell a story or list sources."""
    stories = extractor.grammar.lists["story_headings"]
    previous: Passage | None = None
    for number, paragraph in enumerate(document.paragraphs):
        headings = [f" {heading.lower()} " for heading in paragraph.headings]
        if any(f" {story} " in heading for heading in headings for story in stories):
            continue
        if previous and previous.paragraph.headings != paragraph.headings:
            previous = None
        text = paragraph.content.text
        for sentence in split_sentences(text, extractor.grammar.language):
            for span in _pieces(text, *sentence):
                previous = Passage(paragraph, number, span, previous, extractor)
                yield previous


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        cuts = (text.rfind(mark, start + 1, limit) for mark in ("; ", ", ", " "))
        cut = next((cut for cut in cuts if cut > 0), limit)
        yield start, cut
        start = cut
    yield start, end
