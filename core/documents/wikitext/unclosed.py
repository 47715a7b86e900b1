"""Refuses wikitext that would keep the tokenizer busy for hours.

For each mark that is never closed it reads on to the end of the page and starts again.
"""

import re

from core.documents import limits

_MARK = re.compile(
    r"\{\{|\}\}|\[\[|\[(?=\w{1,9}:|//)|\]+|<!--|-->|<(/?)([a-zA-Z]+)([^<>]*)(>?)",
)
_OPENERS = {"{{", "[[", "[", "<!--"}
_HOLD_MARKUP = {"{{", "ref", "references", "includeonly"}


def refuse_unclosed_markup(text: str) -> None:
    """Raise LimitError if too many marks are open at once. `text` has only extension tags."""
    if len(text) < 2 * limits.UNCLOSED_MARKS:
        return
    opened: list[str] = []
    for match in _MARK.finditer(text):
        mark = match[0]
        if mark in _OPENERS:
            opened.append(mark)
        elif mark[0] == "]":
            _close_links(opened, len(mark))
        elif mark[0] != "<":
            _close(opened, "{{" if mark == "}}" else "<!--")
        elif not match[4] or match[3].count('"') % 2:
            opened.append("a broken tag")
        elif match[1]:
            _close(opened, match[2].lower())
        elif not match[3].endswith("/"):
            opened.append(match[2].lower())
        limits.check(len(opened), limits.UNCLOSED_MARKS, "brackets or tags open at once")


def _close(opened: list[str], mark: str) -> None:
    if opened and opened[-1] == mark:
        opened.pop()
    elif mark not in _HOLD_MARKUP and mark in opened:  # in a comment or a formula, `{{` is text
        while opened.pop() != mark:
            pass


def _close_links(opened: list[str], brackets: int) -> None:
    while opened and opened[-1] in ("[", "[[") and len(opened[-1]) <= brackets:
        brackets -= len(opened.pop())
