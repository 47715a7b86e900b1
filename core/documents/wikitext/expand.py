"""Replacing template calls by the wikitext that they stand for."""

from collections.abc import Iterator, Mapping

from core.documents import limits
from core.documents.vocabulary import vocabulary
from core.documents.wikitext.calls import arguments, call_name, outer_calls
from core.documents.wikitext.cite import write_citation
from core.documents.wikitext.definitions import definitions
from core.documents.wikitext.stash import UNKNOWN, Stash


class Expander:
    """Expands the templates of one page. One that we have no description of becomes UNKNOWN."""

    def __init__(self, language: str, stash: Stash) -> None:
        self._language = language
        self._words = vocabulary(language)
        self._definitions = definitions(language)
        self._stash = stash
        self._written = 0

    def knows(self, name: str) -> bool:
        """Whether a template of exactly this name can be rendered."""
        return name in self._definitions or name in self._words.citation_templates

    def expand(self, text: str) -> str:
        """Stripped wikitext, with no template left in it."""
        if "{{" not in text and "}}" not in text:
            return text
        pieces, done = [], 0
        for start, end in outer_calls(text):
            pieces += [_without_braces(text[done:start]), self._call(text, start, end)]
            done = end
        return "".join(pieces) + _without_braces(text[done:])

    def arguments(self, text: str, start: int, end: int) -> Mapping[str, str]:
        """A call's arguments, each expanded when it is first used."""
        return _Arguments(arguments(text, start, end), self)

    def _call(self, text: str, start: int, end: int) -> str:
        name, _ = call_name(text, start)
        if name in self._words.citation_templates:
            written: str | None = write_citation(self.arguments(text, start, end), self._words)
        elif definition := self._definitions.get(name):
            written = definition(self.arguments(text, start, end), self._language)
        else:
            is_block = self._words.is_infobox(name) and text.find("\n", start, end) >= 0
            return "\n" if is_block else UNKNOWN
        if written is None:
            return UNKNOWN
        # A template that writes an argument twice doubles the text at each level.
        self._written += len(written)
        limits.check(self._written, limits.HTML_CHARACTERS, "characters written by templates")
        return self._stash.strip(written) if "<ref" in written else written


class _Arguments(Mapping[str, str]):
    def __init__(self, written: dict[str, str], expander: Expander) -> None:
        self._written = written
        self._expander = expander
        self._expanded: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        if name not in self._expanded:
            self._expanded[name] = self._expander.expand(self._written[name])
        return self._expanded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._written

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def __len__(self) -> int:
        return len(self._written)


def _without_braces(text: str) -> str:
    """Braces that pair with nothing are what is left of a broken template."""
    return text.replace("{{", UNKNOWN).replace("|}}", "|}").replace("}}", UNKNOWN)
