"""Sets aside the parts of wikitext that other markup does not reach into."""

import html
import re

from core.documents.html.tree import UNKNOWN_CLASS

UNKNOWN = "\x01"  # stands for a template that we cannot render
MARKER = re.compile("\x7f(\\d+)\x7f")

_UNKNOWN_HTML = f'<span class="{UNKNOWN_CLASS}"></span>'
_LITERAL = {"nowiki", "pre", "syntaxhighlight", "source"}
_UNREADABLE = {"math", "chem", "ce", "hiero", "score"}
_UNSEEN = {"gallery", "timeline", "imagemap", "graph", "mapframe", "maplink", "includeonly"}
_NAMES = "|".join(["ref", "references", "templatestyles", *_LITERAL, *_UNREADABLE, *_UNSEEN])
_OPENING = re.compile(rf"<(?:!--|({_NAMES})(?=[\s/>])([^<>]*)>)", re.IGNORECASE)
_NOTE_NAME = re.compile(r"""name\s*=\s*(?:"([^"]*)|'([^']*)|([^\s"']+))""", re.IGNORECASE)


class Stash:
    """Replaces comments and extension tags by markers, and keeps the footnotes among them."""

    def __init__(self) -> None:
        self.notes: dict[str, str] = {}  # wikitext, by the id that its marks link to
        self._html: list[str] = []

    def strip(self, text: str) -> str:
        """Wikitext with a marker for each tag, to be put back by `restore`."""
        pieces = []
        position = done = 0
        never_closed: set[str] = set()  # not searched for again, which would be quadratic
        while opening := _OPENING.search(text, position):
            pieces.append(text[done : opening.start()])
            name, position = (opening[1] or "").lower(), opening.end()
            if not name:
                position = _comment_end(text, opening)
            elif opening[2].endswith("/"):
                pieces.append(self._tag(name, opening[2][:-1], ""))
            elif name not in never_closed and (closing := _closing(name).search(text, position)):
                pieces.append(self._tag(name, opening[2], text[position : closing.start()]))
                position = closing.end()
            else:
                never_closed.add(name)
                pieces.append(UNKNOWN)
            done = position
        return "".join(pieces) + text[done:]

    def footnote(self, body: str, name: str = "") -> str:
        """The marker for a footnote. One with a name and no body is defined elsewhere."""
        name = "_".join(name.split())
        note_id = f"cite_note-{name}" if name else f"unnamed-{len(self.notes)}"
        if body.strip():
            self.notes.setdefault(note_id, body)
        return self._keep(f'<sup class="reference"><a href="#{html.escape(note_id)}"></a></sup>')

    def restore(self, text: str) -> str:
        """HTML in place of each marker."""
        return MARKER.sub(lambda m: self._html[int(m[1])], text).replace(UNKNOWN, _UNKNOWN_HTML)

    def _tag(self, name: str, attributes: str, body: str) -> str:
        if name == "ref":
            named = _NOTE_NAME.search(attributes)
            return self.footnote(body, "".join(named.groups("")) if named else "")
        if name == "references":
            self.strip(body)  # it may define footnotes
        elif name in _LITERAL:
            return self._keep(MARKER.sub("", body).replace("<", "&lt;"))
        return UNKNOWN if name in _UNREADABLE else ""

    def _keep(self, content: str) -> str:
        self._html.append(content)
        return f"\x7f{len(self._html) - 1}\x7f"


def without_markers(source: str) -> str:
    """A page's own text, cleared of the characters that we use as markers."""
    return source.replace("\x7f", "").replace(UNKNOWN, "").replace("\r\n", "\n").replace("\r", "\n")


def _closing(name: str) -> re.Pattern[str]:
    return re.compile(rf"</{name}\s*>", re.IGNORECASE)


def _comment_end(text: str, opening: re.Match[str]) -> int:
    close = text.find("-->", opening.end())
    if close < 0:
        return len(text)
    end, start = close + len("-->"), opening.start()
    has_own_line = text[start - 1 : start] == "\n" and text[end : end + 1] == "\n"
    return end + has_own_line
