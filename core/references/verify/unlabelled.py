"""What a value means by its form or its place alone, with no label or cue."""

import re
from functools import cache

from core.references.verify.claim import Claim
from core.references.verify.found import Found
from core.references.verify.lines import Lines
from core.references.verify.prose import Features
from core.references.verify.subject import Subject
from core.references.verify.topic import Likeness, title_segments
from core.references.verify.traits import TRAITS
from core.text.language import wording
from core.text.words import folded_words

_CRUMB_BREAK = re.compile(r" (?:>+|[›»→]) ")
_LONGEST_CAPTION = 3  # words beside the value
_SHORTEST_CODE = 5


def unlabelled_ground(claim: Claim, found: Found, subject: Subject) -> str | None:
    """The feature for a caption or a lone value, mostly just under the subject's name."""
    passage, line = found.passage, found.passage.line
    if found.doubt == "size":
        return "size"
    if found.doubt == "address":
        return "postal_address" if passage.is_fragment else None
    if line.thing or line.value_start or "©" in passage.text:
        return None
    if not passage.is_fragment:
        return "caption" if _opens_description(claim, found, subject) else None
    is_title = line.block.kind == "heading" and subject.is_name_line(line)
    is_near = is_title or subject.lines_since_name(line) is not None
    start, end = passage.part(found.start, found.end)
    beside = (end - start) - (found.end - found.start)
    if claim.property in TRAITS.describing and claim.kind == "item":
        is_short = beside <= _LONGEST_CAPTION and not any(
            map(str.isdigit, passage.folded[start:end])
        )
        if claim.is_description and is_near and is_short:
            return "caption"
        return "tag" if claim.is_description and beside == 0 else None
    if claim.property in TRAITS.credited:
        return "caption" if _is_byline(found) and subject.is_beside_title(line) else None
    return _by_title(claim, found, beside) if is_near else None


def _is_filed_under(claim: Claim, found: Found, subject: Subject) -> bool:
    """Whether the value is a step on a trail to the subject: "France > Alsace > Mill House"."""
    is_law = claim.property == TRAITS.jurisdiction
    if not is_law and claim.property not in TRAITS.locating:
        return False
    line = found.passage.line
    *steps, last = _CRUMB_BREAK.split(line.text[line.value_start :].strip())
    value = found.passage.text[slice(*found.span)]
    is_step = any(step == value or (is_law and step.startswith(f"{value} ")) for step in steps)
    return is_step and subject.likeness(last) >= Likeness.CLOSE


def _opens_description(claim: Claim, found: Found, subject: Subject) -> bool:
    """Whether an entry starts with no subject or verb: "English painter and poet who ..."."""
    passage = found.passage
    if claim.property not in TRAITS.describing or not claim.is_description or passage.offset:
        return False
    is_first = set(passage.folded[: found.start]) <= _nationalities(passage.language)
    ends_phrase = found.end == len(passage) or (
        passage.gap(found.end, found.end) == ", "
        or passage.markers[found.end] & {"conjunctions", "relative_pronouns"}
    )
    return bool(is_first and ends_phrase) and subject.lines_since_name(passage.line) in (1, 2)


def _is_byline(found: Found) -> bool:
    """Whether a name stands alone, but for a nationality and years."""
    passage = found.passage
    rest = set(passage.folded[found.end :]) - _nationalities(passage.language)
    return found.start == 0 and all(map(str.isdecimal, rest))


@cache
def _nationalities(language: str) -> set[str]:
    return set(folded_words(",".join(wording(language).demonyms.values())))


def _by_title(claim: Claim, found: Found, beside: int) -> str | None:
    passage = found.passage
    if claim.property in TRAITS.dating and beside == 0:
        return "date_by_title"
    if claim.property in TRAITS.by_unit and beside == 0 and not found.doubt:
        return "measure_by_title"
    if claim.property in TRAITS.numbering and beside == 0:
        code = passage.text[slice(*found.span)]
        return "code_by_title" if len(code) >= _SHORTEST_CODE and not code.isalpha() else None
    is_address = ("," in passage.text or claim.is_description) and beside == 0
    if claim.property in TRAITS.locating and is_address and not passage.has("conjunctions"):
        return "place_by_title"
    return None


def name_grounds(claim: Claim, found: Found, subject: Subject, lines: Lines) -> Features | None:
    """A value that the page's own heading, title or trail gives: a name, a holder or a place."""
    passage, line = found.passage, found.passage.line
    words = passage.folded[found.start : found.end]
    if claim.property in TRAITS.holding and (line is lines.title or line.label == "og:site_name"):
        site = title_segments(passage.text)[-1 if line.thing else 1 :]
        is_site = any(
            len(folded_words(part)) <= len(words) + 1 and passage.text[slice(*found.span)] in part
            for part in site
        )
        collects = any(word in lines.folded for word in TRAITS.collection_words)
        return {"holder": 1} if is_site and collects else None
    if _is_filed_under(claim, found, subject):
        return {"place_by_title": 1}
    if line.thing or not subject.is_name_line(line):
        return None
    text = passage.text.partition("(")[0]
    wholes = [passage.text, text, *title_segments(text), text.partition(", ")[0]]
    is_whole = claim.property in TRAITS.naming and words in map(folded_words, wholes)
    return {"own_name": 1} if is_whole or _is_name_part(claim, words, subject.label) else None


def is_in_own_name(claim: Claim, found: Found, subject: Subject) -> bool:
    """Whether the value is the given or family name in the subject's whole name, anywhere."""
    if claim.property not in (TRAITS.given_name, TRAITS.family_name) or found.passage.line.thing:
        return False
    passage = found.passage
    words = passage.folded[found.start : found.end]
    return _is_name_part(claim, words, subject.label) and any(
        name.start <= found.start < name.end and not name.is_short and name.end - name.start > 1
        for name in subject.mentions(passage)
    )


def _is_name_part(claim: Claim, words: tuple[str, ...], label: str) -> bool:
    name = folded_words(label.partition(", ")[0])  # "Ada Hill, 2nd Baroness Wood"
    if claim.property == TRAITS.given_name:
        return words[0] in name[:-1]
    return claim.property == TRAITS.family_name and words == name[1:][-len(words) :]
