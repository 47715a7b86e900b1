"""Wikitext's tags, links and emphasis as HTML."""

import html
import re
from functools import cache
from urllib.parse import quote

from core.documents.titles import item_named
from core.documents.vocabulary import Vocabulary
from core.documents.wikitext.stash import MARKER, UNKNOWN

_TAGS = {
    "abbr", "b", "bdi", "big", "blockquote", "br", "caption", "center", "cite", "code", "data",
    "dd", "del", "dfn", "div", "dl", "dt", "em", "font", "h2", "h3", "h4", "h5", "h6", "hr", "i",
    "ins", "kbd", "li", "mark", "ol", "p", "q", "rb", "rp", "rt", "ruby", "s", "samp", "small",
    "span", "strike", "strong", "sub", "sup", "table", "td", "th", "time", "tr", "tt", "u", "ul",
    "var",
}  # fmt: skip
_TRANSPARENT_TAGS = {"noinclude", "onlyinclude", "poem", "section", "wbr", "tbody", "thead"}
_TAG = re.compile(r"<(?:(/?)([a-zA-Z][a-zA-Z0-9]*+)([^<>]*+)>)?")
_ATTRIBUTE = re.compile(
    r"""\b(class|style|rowspan|colspan|bgcolor|role|title)\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]*))""",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\[\[(?!\[)|\]\](?!\](?!\]))")
_URL = r"[^\s<>\[\]\"\x7f\x01]"
_LINK = re.compile(
    r"\[\[([^\[\]|<>\n]*+)(?:\|((?:[^\[\]]++|\[(?!\[)|\](?!\]))*+))?\]\]([a-zß-öø-ÿа-яё]*)"
    rf"|\[((?:https?:|ftp:)?//{_URL}++) *+((?:[^\[\]\n]++|\[\[[^\[\]\n]*+\]\])*+)\]"
    rf"|(https?://(?:(?!\|\||''){_URL})++)"
)
_INNER_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]")
_LANGUAGE_PREFIX = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]+)*|simple):")
_QUOTES = re.compile(r"('{2,})")


def attributes(written: str) -> str:
    """The attributes that bear on reading, well quoted."""
    if "=" not in written:
        return ""
    found = _ATTRIBUTE.findall(MARKER.sub("", written).replace(UNKNOWN, "?"))
    values = {name.lower(): " ".join("".join(value).split()) for name, *value in found}
    return "".join(f' {name}="{_inert(value)}"' for name, value in values.items())


def _inert(value: str) -> str:
    return re.sub(r"""["'<>\[|/]""", lambda mark: f"&#{ord(mark[0])};", value)


def clean_tags(text: str) -> str:
    """Text in which `<` begins only a tag that MediaWiki allows."""
    return _TAG.sub(_tag, text)


def _tag(match: re.Match[str]) -> str:
    name = (match[2] or "").lower()
    if name == "br":
        return "<br>"
    if name not in _TAGS:
        return "" if name in _TRANSPARENT_TAGS else "&lt;" + match[0][1:]
    if match[1]:
        return f"</{name}>"
    return "" if match[3].endswith("/") else f"<{name}{attributes(match[3])}>"


def without_files(text: str, words: Vocabulary) -> str:
    """Text without its pictures, whose captions may hold links of their own."""
    opening = _file_opening(words.file_namespaces)
    if not opening.search(text):
        return text
    opened: list[int] = []
    files: list[tuple[int, int]] = []
    for bracket in _BRACKETS.finditer(text):
        if bracket[0] == "[[":
            opened.append(bracket.start())
        elif opened and opening.match(text, start := opened.pop()):
            while files and files[-1][0] > start:
                files.pop()
            files.append((start, bracket.end()))
    edges = [0, *(edge for span in files for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


@cache
def _file_opening(namespaces: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"\[\[ *(?:{'|'.join(sorted(namespaces))}) *:", re.IGNORECASE)


def write_links(text: str, words: Vocabulary) -> str:
    """Text with an `<a>` for each link to an article or a web page."""

    def link(match: re.Match[str]) -> str:
        target, label, trail, url, url_label, bare_url = match.groups()
        if url:
            return _anchor(_web_address(url), _INNER_LINK.sub("", url_label) or "[1]")
        if bare_url:
            url = bare_url.rstrip(".,;:!?" if "(" in bare_url else ".,;:!?)")
            return _anchor(_web_address(url), url.replace("&", "&amp;")) + bare_url[len(url) :]
        return _wiki_link(target.strip(), label, trail, words)

    return _LINK.sub(link, text)


def _wiki_link(target: str, label: str | None, trail: str, words: Vocabulary) -> str:
    shown = (label or target.removeprefix(":")).replace("\n", " ").replace("|", "&#124;") + trail
    if UNKNOWN in target or "\x7f" in target:
        return shown + UNKNOWN
    if ":" in target:
        prefix = target.partition(":")[0].strip().lower()
        if prefix in words.category_namespaces or (_LANGUAGE_PREFIX.match(target) and not label):
            return trail
        target = target.removeprefix(":")
        project, _, name = target.partition(":")
        if project.lower() in ("d", "wikidata") and item_named(name):
            return _anchor(f"https://www.wikidata.org/wiki/{name}", shown)
        if _LANGUAGE_PREFIX.match(target) or not words.is_article(target):
            return shown
    title, mark, fragment = (html.unescape(target) if ";" in target else target).partition("#")
    path = "./" + quote(title.replace(" ", "_"), safe="%") if title else ""
    return _anchor(path + mark + quote(fragment.replace(" ", "_"), safe="%"), shown)


def _web_address(url: str) -> str:
    escaped = re.sub(r"&(?!amp;)", "&amp;", url)
    return escaped.replace("|", "%7C").replace("'", "&#39;").replace("!", "&#33;")


def _anchor(href: str, label: str) -> str:
    return f'<a href="{href}">{write_emphasis(label)}</a>'


def write_emphasis(line: str) -> str:
    """A line or a cell with `<b>` and `<i>` for its apostrophes; what is left open ends with it."""
    if "''" not in line:
        return line
    parts = _QUOTES.split(line)
    _settle_apostrophe(parts)
    bold = italic = False
    for position in range(1, len(parts), 2):
        count = len(parts[position])
        closing = "</i>" * italic + "</b>" * bold
        bold ^= count >= 3
        italic ^= count == 2 or count >= 5
        plain = "'" * (1 if count == 4 else max(0, count - 5))
        parts[position] = plain + closing + "<b>" * bold + "<i>" * italic
    return "".join(parts) + "</i>" * italic + "</b>" * bold


def _settle_apostrophe(parts: list[str]) -> None:
    """In `l'''Iliade''` the first of the three marks is an apostrophe."""
    runs = [len(run) for run in parts[1::2]]
    italics, bolds = sum(n == 2 or n >= 5 for n in runs), sum(n >= 3 for n in runs)
    if italics % 2 and bolds % 2:
        triples = [n for n in range(1, len(parts), 2) if len(parts[n]) == 3]
        after_word = [n for n in triples if parts[n - 1][-1:].strip()]
        after_letter = [n for n in after_word if not parts[n - 1][-2:-1].strip()]
        for position in (after_letter or after_word)[:1]:
            parts[position - 1] += "'"
            parts[position] = "''"
