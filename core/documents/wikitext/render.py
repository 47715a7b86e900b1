"""One page's wikitext as HTML elements, with its footnotes and block templates."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from core.documents.html.citations import Notes
from core.documents.html.text import TextBuilder
from core.documents.html.tree import Element, parse_html
from core.documents.model import Page, Template, Text
from core.documents.vocabulary import vocabulary
from core.documents.wikitext.blocks import write_blocks
from core.documents.wikitext.calls import all_calls, arguments, call_name, outer_calls
from core.documents.wikitext.cite import anchors
from core.documents.wikitext.expand import Expander
from core.documents.wikitext.inline import clean_tags, without_files, write_links
from core.documents.wikitext.stash import Stash, without_markers

_LONGEST_CITATION = 10_000


class Renderer:
    """Renders pieces of a page. `elsewhere` finds the footnotes that the wikitext lacks."""

    def __init__(
        self, page: Page, source: str = "", elsewhere: Callable[[str], Element | None] | None = None
    ) -> None:
        self._page = page
        self._words = vocabulary(page.language)
        self._stash = Stash()
        self._expander = Expander(page.language, self._stash)
        self._elsewhere = elsewhere
        self.notes = Notes(page, self._find)
        self.text = self.strip(source)

    def strip(self, source: str) -> str:
        """Wikitext made ready for the other methods, its footnotes taken note of."""
        return self._stash.strip(without_markers(source))

    def render(self, stripped: str, is_value: bool = False) -> Element:
        """An element that holds a part of the page, or a value such as a template's parameter."""
        text = without_files(self._expander.expand(stripped), self._words)
        text = write_blocks(write_links(clean_tags(text), self._words), is_value)
        return parse_html(self._stash.restore(text))

    def block_templates(self, stripped: str, only_infoboxes: bool = False) -> Iterator[Template]:
        """Infoboxes, and other templates that begin a line and are not known to write a value."""
        previous_end = 0
        for start, end in outer_calls(stripped):
            name, _ = call_name(stripped, start)
            begins_line = start == previous_end or stripped[start - 1] == "\n"
            if self._words.is_infobox(name) or (begins_line and not only_infoboxes):
                yield from self.template(name, arguments(stripped, start, end))
                previous_end = end

    def template(self, name: str, written: Mapping[str, str]) -> Iterator[Template]:
        """A block template with its stripped arguments rendered, then the infoboxes it embeds."""
        if not name or name.endswith(":") or self._expander.knows(name):
            return
        values = {key: self._value(value) for key, value in written.items() if value}
        yield Template(name, values, self._words.is_infobox(name))
        for value in written.values():
            yield from self.block_templates(value, only_infoboxes=True)

    def _value(self, stripped: str) -> Text:
        return TextBuilder(self._page, self.notes).read(self.render(stripped, is_value=True), Text)

    def _find(self, note_id: str) -> Element | None:
        if note_id in self._stash.notes:
            return self.render(self._stash.strip(self._stash.notes[note_id]), is_value=True)
        if note_id.startswith("CITEREF") and note_id in self._full_citations:
            return self.render(self._full_citations[note_id], is_value=True)
        return self._elsewhere(note_id) if self._elsewhere else None

    @cached_property
    def _full_citations(self) -> dict[str, str]:
        """Each citation template by the ids that short footnotes know it by."""
        found: dict[str, str] = {}
        for text in (self.text, *self._stash.notes.values()):
            for start, end in all_calls(text):
                is_citation = call_name(text, start)[0] in self._words.citation_templates
                if is_citation and end - start < _LONGEST_CITATION:
                    call = self._stash.strip(text[start:end])
                    for anchor in anchors(
                        self._expander.arguments(call, 0, len(call)), self._words
                    ):
                        found.setdefault(anchor, call)
        return found
