"""Years after a name, and the places beside them: "Ada Hill (York 1902 – 1971 Leeds)"."""

import re

from core.references.verify.claim import Claim
from core.references.verify.found import Found
from core.references.verify.lines import Lines
from core.references.verify.prose import Features, cues_outside
from core.references.verify.ranges import could_be_a_life, range_ends
from core.references.verify.subject import Subject
from core.references.verify.ties import Tie
from core.references.verify.times import TimeFinder
from core.references.verify.traits import TRAITS
from core.text.mentions import Mention
from core.wikibase import Time

_DASH = re.compile(r"[–—]| - |(?<=\d)-(?=\d)")
_FIELD_BREAK = re.compile(r"[();]")
_LONGEST_PLACE = 5  # words


def span_grounds(
    claim: Claim, found: Found, others: list[Found], subject: Subject
) -> tuple[Tie, Features] | None:
    """A range right after the subject's name, or under it: "Ada Lovelace (1815–1852)"."""
    start, end = range_ends(found, others)
    if start is None or claim.property not in TRAITS.starts | TRAITS.ends:
        return None
    is_life = claim.property in TRAITS.life
    if (is_life and not could_be_a_life(start, end)) or others[0] is not start:
        return None
    tie = _range_tie(claim, start, end, subject)
    return (tie, {"life_span" if is_life else "span": 1}) if tie else None


def life_place_grounds(
    claim: Claim, found: Found, subject: Subject, lines: Lines
) -> tuple[Tie, Features] | None:
    """A place of birth before the dash in the years of a life, or one of death after it."""
    passage = found.passage
    if claim.property not in TRAITS.life_places or not _DASH.search(passage.text):
        return None
    dates = TimeFinder(Time.of(1), lines).find(
        passage
    )  # it finds every date, whichever it is given
    start, end = range_ends(dates[0], dates) if dates else (None, None)
    if not (start and end and could_be_a_life(start, end)):
        return None
    dash = _DASH.search(passage.text, start.span[1] - 1, end.span[0] + 1)
    is_birth = claim.property == TRAITS.life_places[0]
    if not dash or is_birth != (found.span[0] < dash.start()):
        return None
    # One place alone may be where the subject lived: "York, 1902–1971".
    opens, closes = _has_place(start, -1), _has_place(end, 1)
    is_dated = isinstance(start.value, Time) and start.value.day
    if not (is_dated or (opens and closes) or end.start > start.end):
        return None
    first, second = sorted((found, start if is_birth else end), key=lambda each: each.start)
    if not _is_beside(first, second):
        return None
    tie = _range_tie(claim, start, end, subject)
    return (tie, {"life_span": 1}) if tie else None


def _is_beside(first: Found, second: Found) -> bool:
    """Whether only the rest of a place's name stands between a place and a date."""
    passage = first.passage
    return not (
        second.start - first.end > _LONGEST_PLACE
        or passage.plain_words(first.end, second.start)
        or passage.has("nearness", first.end, second.start)
        or _FIELD_BREAK.search(passage.gap(first.end, second.start))
    )


def _has_place(date: Found, side: int) -> bool:
    """Whether a capitalised word stands right before (-1) or after (1) a date."""
    passage = date.passage
    index, edge = (date.start - 1, date.start) if side < 0 else (date.end, date.end)
    return (
        0 <= index < len(passage)
        and passage.written(index)[0].isupper()
        and passage.gap(edge, edge) in (" ", ", ")
    )


def _range_tie(claim: Claim, start: Found, end: Found | None, subject: Subject) -> Tie | None:
    passage, line = start.passage, start.passage.line
    names = [mention for mention in subject.mentions(passage) if mention.end <= start.start]
    after = names[-1].end if names else 0
    cues = cues_outside(claim, start, None)
    if any(after <= cue.start < start.start and not cue.own for cue in cues):
        return None  # "(reigned 1837–1901)"
    if line.block.kind == "heading" and subject.is_name_line(line):
        return Tie("name")
    is_placed = end is not None and _has_place(start, -1) and _has_place(end, 1)
    if names and _follows_name(start, names[-1], is_placed):
        return Tie("short_name" if names[-1].is_short else "name", names[-1])
    is_set_off = is_placed or "," in passage.gap(start.start, start.start)
    is_bare = start.start == 0 or (start.start <= 2 and is_set_off)
    if is_bare and "©" not in passage.text and subject.lines_since_name(line) in (1, 2):
        return Tie("section")
    return None


def _follows_name(start: Found, name: Mention, is_placed: bool) -> bool:
    """Whether a range comes next after a name, or in its bracket: "(Irish poet, 1865–1939)"."""
    passage = start.passage
    between = passage.gap(name.end, start.start)
    if passage.has("other_people", name.end, start.start):
        return False
    if between.lstrip(", ").startswith("(") and ")" not in between:
        is_set_off = is_placed or between.rstrip().endswith((",", "(", ";"))
        return is_set_off and between.count("(") == 1
    is_bare = not passage.plain_words(name.end, start.start)
    return (
        is_bare
        and start.start - name.end < 3
        and not passage.has("function_words", name.end, start.start)
    )
