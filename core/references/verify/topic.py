"""Whether a page, or a heading on it, is about a given thing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from urllib.parse import unquote

from rapidfuzz.distance import Levenshtein

from core.documents.web import WebPage
from core.references.verify.traits import own_wording
from core.text.language import entries
from core.text.markers import SMALL, find_markers
from core.text.mentions import spellings
from core.text.words import Words, folded_words
from core.wikibase import Entity, String, Time
from core.wikibase.values import YEAR

_SEGMENTS = re.compile(r" [|–—·•»:/-]+ |\|")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_QUOTED = re.compile(r"(?<!\w)[‘“«]([^‘“«”»]+)[’”»](?!\w)")
_CLAUSES = re.compile(r"[,:;]| by ")
_INVERTED = re.compile(r"([^\s,]+), ([^,]+)(,.*)")
_SERIAL = re.compile(r"(?<=\d{4}),? (?:No\.|no\.|#) ?\d+$")  # "Fees Order 2016 No. 184"
_SILENT = re.compile(r"(?<=[bdgkt])h|(.)(?=\1)")
_NUMERAL = re.compile(r"\d{1,3}(?:st|nd|rd|th)?|[ivx]{2,4}|jr|sr|junior|senior")
_LIFE_SPAN = re.compile(r"\b(\d{4}) ?[-–—] ?(\d{4})\b")
_LONGEST_TITLE = 300
_FIRST_HEADINGS = 12
_SHORTEST_IDENTIFIER = 6
_DISPUTED_YEARS = 5
_BIRTH, _DEATH, _WEBSITE = "P569", "P570", "P856"


class Likeness(IntEnum):
    """How surely a title names a thing."""

    NONE = 0
    RELATED = 1  # "Ada Hill Library", or a name with one word changed
    WITHIN = 2  # "A guide to the works by Ada Hill"
    CLOSE = 3  # "Goodwin Jess Knight" for Goodwin Knight
    SAME = 4


def title_segments(title: str) -> list[str]:
    """The parts of "Ada Lovelace | Biography | Some Site"."""
    return [part.strip() for part in _SEGMENTS.split(title) if part.strip()]


def page_names(page: WebPage) -> list[str]:
    """What a page says that it is about: its main headings and the start of its title."""
    titles = [title_segments(title) for title in (page.title, page.meta.get("og:title", ""))]
    openings = [segments[0] for segments in titles if segments]
    headings = [b for b in page.blocks if b.kind == "heading" and not b.furniture]
    headings = headings[:_FIRST_HEADINGS]
    leading = {_bare_words(part) for text in openings for part in (text, _CLAUSES.split(text)[0])}
    if agreed := [block.text for block in headings if _bare_words(block.text) in leading]:
        # The site's own name may head both the page and its title, so keep a second heading.
        second = {_bare_words(text) for segments in titles for text in segments[1:]}
        agreed += [b.text for b in headings if b.hint == "h1" and _bare_words(b.text) in second]
        return list(dict.fromkeys(agreed + openings))
    in_title = set(folded_words(page.title))
    names = [b.text for b in headings if b.hint == "h1" or in_title >= set(_bare_words(b.text))]
    if not any(b.hint == "h1" and in_title & set(_bare_words(b.text)) for b in headings):
        openings += [text for segments in titles for text in segments[1:2]]  # "Site - Topic"
    return list(dict.fromkeys(names + openings))


def _bare_words(title: str) -> tuple[str, ...]:
    return folded_words(_BRACKETS.sub("", title))


def is_known_page(page: WebPage, item: Entity) -> bool:
    """Whether the address ends in one of the item's own identifiers, or is its website."""
    address = unquote(page.url).rstrip("/")
    for statement in chain.from_iterable(item.statements.values()):
        if isinstance(statement.value, String) and statement.rank != "deprecated":
            text = statement.value.text.rstrip("/")
            # A plain number is an identifier on too many sites to tell anything.
            is_identifier = statement.datatype == "external-id" and not text.isdecimal()
            ends_in_it = len(text) >= _SHORTEST_IDENTIFIER and address.endswith(
                (f"/{text}", f"={text}")
            )
            if (is_identifier and ends_in_it) or (
                statement.property == _WEBSITE and text == address
            ):
                return True
    return False


def is_namesake(titles: Iterable[str], item: Entity, asked: str) -> bool:
    """Whether a title gives years of life that are far from the item's, `asked` apart."""
    for span in filter(None, map(_LIFE_SPAN.search, titles)):
        for property_id, year in zip((_BIRTH, _DEATH), map(int, span.groups()), strict=True):
            times = [value for value in item.values(property_id) if isinstance(value, Time)]
            gaps = [abs(year - time.year) for time in times if time.precision >= YEAR]
            if property_id != asked and min(gaps, default=0) > _DISPUTED_YEARS:
                return True
    return False


def likeness(names: Sequence[str], title: str, language: str) -> Likeness:
    """How surely a title or heading names the thing that has these names."""
    if len(title) > _LONGEST_TITLE:
        return Likeness.NONE
    written = {spelling for name in names for spelling in spellings(name, language)}
    return max((_likeness(name, title, language) for name in written), default=Likeness.NONE)


@lru_cache(maxsize=1 << 12)
def _likeness(name: str, title: str, language: str) -> Likeness:
    own, bare = _significant(name, language), title if "(" in name else _BRACKETS.sub(" ", title)
    best = max(_compare(own, _significant(text, language)) for text in (title, bare))
    if not set(own) & set(_significant(title, language)):
        return best
    set_off = [*_QUOTED.findall(title), *bare.split(": ")[1:]]
    # "Review: ‘Furious 7’ roars on"; "Camilo José Cela Trulock (1916–2002)"
    is_quoted = own in (_significant(text, language) for text in set_off)
    is_person = best == Likeness.RELATED and " " in name and _LIFE_SPAN.search(title)
    if is_quoted or (is_person and bare.startswith(name)):
        best = max(best, Likeness.WITHIN)
    if max(_compare(own, core) for core in _cores(title, language)) >= Likeness.CLOSE:
        best = max(best, Likeness.CLOSE)
    if best < Likeness.SAME and names_a_relative(bare.replace(name, ""), language):
        best = min(best, Likeness.RELATED)
    return max(best, _compare_first_clauses(name, bare, language))


def names_a_relative(text: str, language: str) -> bool:
    """As "Father's birthplace" and "The wife of" do."""
    return any("other_people" in markers for markers in find_markers(Words(text, language)))


def _cores(title: str, language: str) -> Iterator[tuple[str, ...]]:
    """The name in "Biography of Ada Hill", "Acme Ltd" and "HILL, Ada (1902–1971), of York"."""
    words = list(_significant(_SERIAL.sub("", title), language))
    frames = entries(own_wording(language).title_frames)
    for end in (0, -1):
        while words and words[end] in frames:
            del words[end]
    yield tuple(words)
    if inverted := _INVERTED.fullmatch(_BRACKETS.sub("", title)):
        family, given, rest = inverted.groups()
        if not any(map(_NUMERAL.fullmatch, folded_words(rest)[:1])):
            yield _significant(f"{given} {family}", language)


def _compare_first_clauses(name: str, title: str, language: str) -> Likeness:
    """For "Villa Badoer, Fratta Polesine", and names that end in a place or a rank."""
    own, *own_rest = (_significant(part, language) for part in _CLAUSES.split(name, maxsplit=1))
    first, *rest = (_significant(part, language) for part in _CLAUSES.split(title, maxsplit=1))
    alike = _compare(own, first)
    if not own_rest:
        return alike if len(own) > 1 or not rest else min(alike, Likeness.CLOSE)
    # "St Mary's Church, York" is not the one in Leeds, nor the 1st Baron the 2nd.
    missing = set(own_rest[0]) - set(rest[0]) if rest else set()
    clashes = missing == set(own_rest[0]) or any(map(_NUMERAL.fullmatch, missing))
    return min(alike, Likeness.RELATED if clashes or len(own) < 2 else Likeness.CLOSE)


@lru_cache(maxsize=1 << 12)
def _significant(text: str, language: str) -> tuple[str, ...]:
    words = Words(text, language)
    marked = zip(words.folded, find_markers(words), strict=True)
    kept = (w for w, markers in marked if not markers & SMALL and "honorifics" not in markers)
    return tuple(kept) or words.folded


def _compare(name: tuple[str, ...], title: tuple[str, ...]) -> Likeness:
    if not name or set(name).isdisjoint(title):
        return Likeness.NONE
    if set(name) == set(title):
        return Likeness.SAME
    missing = [word for word in name if not any(_alike(word, other) for other in title)]
    extra = [word for word in title if not any(_alike(word, other) for other in name)]
    shared = len(name) - len(missing)
    if any(map(_NUMERAL.fullmatch, missing)) or _is_numbered_on(name, title):
        return Likeness.NONE
    if shared < 2:
        return Likeness.NONE if missing else Likeness.RELATED
    # Words in the middle may come and go, but "Ada Hill Library" is not Ada Hill.
    has_ends = {name[0], name[-1]}.isdisjoint(missing) and {title[0], title[-1]}.isdisjoint(extra)
    if has_ends and not (missing and extra) and len(missing + extra) <= 2:
        return Likeness.CLOSE
    if missing and (shared < 1.5 * len(missing) or (extra and shared < 3)):
        return Likeness.NONE if extra else Likeness.RELATED
    is_extended = not missing and title[0] not in extra
    return Likeness.RELATED if is_extended or len(missing + extra) <= 2 else Likeness.WITHIN


def _is_numbered_on(name: tuple[str, ...], title: tuple[str, ...]) -> bool:
    """Rocky II is not Rocky, nor John Smith Jr. John Smith."""
    following = title[title.index(name[-1]) + 1 :] if name[-1] in title else ()
    return (
        len(following) == 1 and following[0] not in name and bool(_NUMERAL.fullmatch(following[0]))
    )


def _alike(word: str, other: str) -> bool:
    """The same word, its initial or short form ("Greg"), or another spelling of it."""
    if word == other or not (word.isalpha() and other.isalpha()):
        return word == other
    short, long = sorted((word, other), key=len)
    if long.startswith(short):
        return len(short) == 1 or (len(short) > 2 and len(long) - len(short) > 2)
    if len(short) > 3 and _SILENT.sub("", short) == _SILENT.sub("", long):
        return True  # Sita and Sitha, Philip and Phillip
    # The ending must agree: Francis is not Frances.
    return len(short) > 5 and short[-2:] == long[-2:] and Levenshtein.distance(short, long) == 1
