"""Cuts a sentence into words, names, terms, pronouns and literals."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.documents.model import Link, Span
from core.readers.prose.grammar import Grammar
from core.readers.prose.literals import find_literals
from core.readers.prose.parts import Part
from core.readers.prose.sorts import is_common_word
from core.wikibase import EntityId

# Full stops, and hyphens within a word, are no tokens.
_PIECES = r"(?:[^\W\d_]{1,2}\.){2,}(?:[A-Z]\b)?|Ph\.D|['’]s\b|\w+(?:(?:&|['’](?![st]\b))\w+)*"
_MARKS = r"(?<!\w)-|-(?!\w)|[^\w\s.-]"
_TOKEN = re.compile(f"{_PIECES}|{_MARKS}")
_ELIDED_TOKEN = re.compile(rf"[^\W\d_]+['’]|{_PIECES}|{_MARKS}")
_LONGEST_TERM = 4


class Token(NamedTuple):
    start: int
    end: int
    word: str  # in lower case, without full stops
    capital: bool


def tokenise(text: str, grammar: Grammar) -> list[Token]:
    pattern = _ELIDED_TOKEN if grammar.words.elides else _TOKEN
    return [
        Token(*match.span(), _key(written), _is_capital(written))
        for match in pattern.finditer(text)
        if (written := match[0])
    ]


def _is_capital(written: str) -> bool:
    """Also true of "eBay", and of a script that has no capitals."""
    return written[0].isalpha() and (not written[0].islower() or written[1:2].isupper())


def _key(written: str) -> str:
    return written.lower().replace(".", "").replace("’", "'")


def find_parts(
    text: str, grammar: Grammar, links: Sequence[Link], titles: Sequence[Span], amounts: bool
) -> list[Part]:
    """A sentence's parts. Each link, and each of `titles` (bold or italic), is one phrase."""
    tokens = tokenise(text, grammar)
    literals = list(find_literals(text, grammar, amounts))
    marked = [
        _marked(tokens, span, link, grammar)
        for span, link in [*(((k.start, k.end), k) for k in links), *((s, None) for s in titles)]
        if not any(part.start <= span[0] and span[1] <= part.end for part in literals)
    ]
    fixed = _without_overlaps([*filter(None, marked), *literals], len(text))
    parts: list[Part] = []
    at = 0
    for phrase in [*fixed, Part(len(text), len(text), "", "")]:
        first = at
        while at < len(tokens) and tokens[at].end <= phrase.start:
            at += 1
        _cut(tokens[first:at], text, grammar, parts)
        if _is_edition(parts, phrase, grammar):
            parts[-1].end = phrase.end
        else:
            parts.append(phrase)

        while at < len(tokens) and tokens[at].start < phrase.end:
            at += 1
    return parts[:-1]


def _is_edition(parts: list[Part], date: Part, grammar: Grammar) -> bool:
    """Whether a year belongs to the name before it: "Coppa Italia 1966"."""
    is_year = date.tag in ("time", "years") and date.end - date.start in (4, 9)
    is_next = bool(parts) and parts[-1].kind == "event" and parts[-1].end + 1 == date.start
    return is_year and is_next and bool(grammar.adjective_endings)


def _without_overlaps(parts: Iterable[Part], length: int) -> list[Part]:
    taken = bytearray(length)
    kept = []
    for part in parts:
        if not any(taken[part.start : part.end]):
            taken[part.start : part.end] = b"\1" * (part.end - part.start)
            kept.append(part)
    return sorted(kept, key=lambda part: part.start)


def _marked(tokens: list[Token], span: Span, link: Link | None, grammar: Grammar) -> Part | None:
    inside = [token for token in tokens if span[0] <= token.start < span[1]]
    words = tuple(token.word for token in inside)
    if not inside or not any(word[0].isalnum() for word in words):
        return None
    if term := grammar.terms.get(words):
        return Part(*span, words[-1], "term", term[0], _item(term[1]), link=link)
    if any(token.capital for token in inside) and not grammar.lists["titles"].issuperset(words):
        return Part(*span, "", "name", _kind(words, grammar), link=link)
    if link and grammar.tag(words[-1]) == "word":
        return Part(*span, words[-1], "term", link=link)
    return None


def _item(item: str | None) -> EntityId | None:
    return EntityId(item) if item else None


def _kind(words: Sequence[str], grammar: Grammar) -> str:
    """What a name says it is: "Mayor of Leeds" an office, "Leeds University" a school."""
    links = (at for at, word in enumerate(words) if at and grammar.tags.get(word) == "prep")
    last = words[next(links, len(words)) - 1]
    first = words[0] if grammar.adjective_endings else ""  # there the noun comes first
    return grammar.heads.get(first) or grammar.heads.get(last, "")


def _cut(tokens: list[Token], text: str, grammar: Grammar, parts: list[Part]) -> None:
    at = 0
    while at < len(tokens):
        token = tokens[at]
        opens = not parts or parts[-1].word in ('"', "“", ":") or text[: token.start].endswith(". ")
        name_end = _name_end(tokens, at, text, grammar, opens) if token.capital else at
        term_end = _term_end(tokens, at, grammar)
        end = max(name_end, term_end, at + 1)
        words = tuple(token.word for token in tokens[at:end])
        if term_end == end and _is_nations_own(tokens[end : end + 2], grammar):
            end += 1
            part = Part(token.start, 0, "", "name", grammar.heads.get(tokens[end - 1].word, ""))
        elif term_end == end:
            kind, item = grammar.terms[words]
            part = Part(token.start, 0, words[-1], "term", kind, _item(item))
        elif name_end == end:
            part = Part(token.start, 0, "", "name", _kind(words, grammar))
        else:
            part = _single(token, parts[-1].tag if parts else "", grammar)
        if part.kind and part.tag != "pronoun" and grammar.adjective_endings:
            end = _after_attributes(tokens, end, text, grammar)

        part.end = tokens[end - 1].end
        parts.append(part)
        at = end


def _is_nations_own(following: list[Token], grammar: Grammar) -> bool:
    is_noun = bool(following) and following[0].word in grammar.lists["nations_own"]
    return is_noun and all(grammar.tag(token.word) != "word" for token in following[1:])


def _after_attributes(tokens: list[Token], at: int, text: str, grammar: Grammar) -> int:
    """Where the noun comes first, the end of "Nazionale di calcio cipriota Under-21"."""
    tails = grammar.lists["name_tails"]
    while at < len(tokens) and "." not in text[tokens[at - 1].end : tokens[at].start]:
        word, last = tokens[at].word, tokens[at - 1].word
        pair = [token.word for token in tokens[at : at + 2]]
        if (" ".join(pair) in tails and len(pair) == 2) or (
            (tokens[at - 1].capital or f"{tokens[at - 2].word} {last}" in tails)
            and word in grammar.lists["name_links"]
            and tokens[at + 1 :]
            and tokens[at + 1].capital
        ):
            at += 2
        elif (
            word in tails
            or (word.isdecimal() and last in tails)
            or _is_attribute(tokens[at], grammar)
        ):
            at += 1
        else:
            break
    return at


def _is_attribute(token: Token, grammar: Grammar) -> bool:
    is_adjective = token.word.endswith(grammar.adjective_endings) and len(token.word) > 3
    return token.word not in grammar.tags and is_adjective


def _single(token: Token, previous: str, grammar: Grammar) -> Part:
    word = token.word
    if (gender := grammar.pronouns.get(word)) is not None:
        return Part(token.start, 0, word, "pronoun" if gender else "relative", gender)
    if previous == "article" and word in grammar.heads and not grammar.adjective_endings:
        return Part(token.start, 0, word, "definite", grammar.heads[word])
    return Part(token.start, 0, grammar.contractions.get(word, word), grammar.tag(word))


def _term_end(tokens: list[Token], at: int, grammar: Grammar) -> int:
    if tokens[at].word in grammar.term_openers:
        words = tuple(token.word for token in tokens[at : at + _LONGEST_TERM])
        for length in range(len(words), 0, -1):
            if words[:length] in grammar.terms:
                return at + length
    return at


def _name_end(tokens: list[Token], at: int, text: str, grammar: Grammar, opens: bool) -> int:
    """Where the name that starts at a capital ends; at its start if it is no name."""
    if not _starts_name(tokens, at, text, grammar, opens):
        return at
    end = at + 1
    while end < len(tokens) and (step := _continues(tokens, at, end, text, grammar)):
        end += step
    return end


def _starts_name(tokens: list[Token], at: int, text: str, grammar: Grammar, opens: bool) -> bool:
    token = tokens[at]
    word, following = token.word, tokens[at + 1 : at + 2]
    is_acronym = len(word) > 1 and text[token.start : token.end].isupper()
    if is_acronym and len(word) == 2 and at > 1 and tokens[at - 1].word == ",":
        return tokens[at - 2].capital  # "Boston, MA"
    if word in grammar.lists["titles"] or (text[token.end : token.end + 1] == ":" and at):
        return False
    if word in grammar.tags or word in grammar.pronouns:
        is_first_name = not opens and grammar.tags.get(word) in ("filler", "verb", "word")
        goes_on = bool(following) and following[0].capital and (is_first_name or word == "united")
        return is_acronym or goes_on or _is_initial(token, text)
    if at < (term := _term_end(tokens, at, grammar)) < len(tokens):
        # "Polish-American" is two terms, and "American Airlines" one name.
        return _term_end(tokens, term, grammar) == term or not tokens[term].capital
    if opens and grammar.words.drops_subjects and grammar.tag(word) != "word":
        return False
    if opens and is_common_word(word, grammar.language):
        is_noun = grammar.tag(word) == "word" and word not in grammar.kin
        goes_on = any(t.capital or t.word in ("(", "is", "was", "'s") for t in following)
        return word in grammar.heads or (is_noun and goes_on)
    return True


def _is_initial(token: Token, text: str) -> bool:
    return len(token.word) == 1 and text[token.end : token.end + 1] == "."


def _continues(tokens: list[Token], first: int, at: int, text: str, grammar: Grammar) -> int:
    """How many more tokens a name takes at a point: 0, or up to its next word."""
    token = tokens[at]
    gap = text[tokens[at - 1].end : token.start]
    if token.capital:
        return int(_takes_capital(tokens, first, at, gap, grammar))
    if token.word.isdecimal():
        return int(len(token.word) < 3 and (gap == "-" or bool(grammar.adjective_endings)))
    if gap in ("-", ".") and token.word.isalpha():
        return int(token.word not in grammar.lists["suffixes"])
    step = _joint(tokens, first, at, grammar)
    following = tokens[at + step] if step and at + step < len(tokens) else None
    if following and following.capital and following.word not in grammar.pronouns:
        return 0 if _is_title(following, tokens[first:at], grammar) else step + 1
    return 0


def _takes_capital(tokens: list[Token], first: int, at: int, gap: str, grammar: Grammar) -> bool:
    word, last = tokens[at].word, tokens[at - 1].word
    if word == "i":  # "Charles I", but "in Leeds I worked"
        return all(
            grammar.tag(t.word) in ("prep", "mark", "and") or t.capital
            for t in tokens[at + 1 : at + 2]
        )
    if "." in gap and (
        len(last) > 4 or (len(word) > 1 and (word in grammar.tags or word in grammar.pronouns))
    ):
        return False
    if grammar.heads.get(last) == "office" and word != "general":
        return False  # "Governor Smith"
    return not _is_title(tokens[at], tokens[first:at], grammar)


def _is_title(token: Token, name: list[Token], grammar: Grammar) -> bool:
    """Whether a word is a title, and not the end of "Academy Award for Best Director"."""
    lists = grammar.lists
    return token.word in lists["titles"] and not any(
        t.word in lists["long_names"] for t in name[:-1]
    )


def _joint(tokens: list[Token], first: int, at: int, grammar: Grammar) -> int:
    """The number of small words at a point that may stand inside a name."""
    word, last = tokens[at].word, tokens[at - 1].word
    following = tokens[at + 1].word if at + 1 < len(tokens) else ""
    if word == ",":
        return int(following in grammar.lists["name_endings"])
    if word == "'s":
        is_noun = is_common_word(last, grammar.language) and at == first + 1
        return int(is_noun or grammar.heads.get(following) in ("school", "party", "building"))
    if grammar.tags.get(word) == "prep" and word in grammar.lists["name_links"]:
        # "University of Leeds" is one name, and "John Smith of Leeds" two.
        is_noun = last in grammar.heads or is_common_word(last, grammar.language)
        return (1 + (grammar.tags.get(following) == "article")) * is_noun
    if word in grammar.lists["name_links"]:
        return 1 + (following in grammar.lists["name_links"])
    if word in ("for", "and"):
        is_long = any(token.word in grammar.lists["long_names"] for token in tokens[first : at - 1])
        ends_list = any(t.word in grammar.heads for t in tokens[at + 1 : at + 5] if t.capital)
        return int(
            last in grammar.lists["long_names"]
            if word == "for"
            else is_long and not ends_list and is_common_word(following, grammar.language)
        )
    return 0
