"""Does the layout put the value in this relation: its label, its column, its place on the page?"""

import re

from core.references.verify.claim import Claim
from core.references.verify.found import Found
from core.references.verify.lines import Line, Lines
from core.references.verify.names import ItemFinder, TextFinder
from core.references.verify.prose import Features, cues_outside, has_hedge
from core.references.verify.ranges import could_be_a_life, range_ends
from core.references.verify.subject import Subject
from core.references.verify.ties import Tie
from core.references.verify.topic import title_segments
from core.references.verify.traits import TRAITS
from core.text.cues import Fit
from core.text.markers import find_markers
from core.text.words import Words, folded_words

_LABEL_GROUNDS = {Fit.WHOLE: "label", Fit.BROAD: "broad_label", Fit.PART: "part_label"}
_CLASS_NAME = re.compile(r"[^\W\d_]+")
_LONGEST_FIELD = 40  # words


def field_grounds(
    claim: Claim, found: Found, others: list[Found], tie: Tie, subject: Subject, lines: Lines
) -> Features | None:
    """Features of a value outside a sentence; None where the layout gives it another role."""
    passage, line = found.passage, found.passage.line
    if found.span[0] + passage.offset < line.value_start or len(passage) > _LONGEST_FIELD:
        return None
    fit = _fit(claim, line, lines)
    before = [cue for cue in cues_outside(claim, found, None) if cue.end <= found.start]
    is_rivalled = bool(before) and not before[-1].own and found.start - before[-1].end < 3
    if is_rivalled or _is_doubted(claim, found, lines) or _names_a_relative(claim, line, fit):
        return None
    is_listing = line.block.row is not None and tie.name != "row"
    if is_listing and (claim.property in TRAITS.single or claim.property in TRAITS.dating):
        return None  # each row of a table on the subject's page is about something else
    is_later = claim.kind in ("time", "quantity") and _follows_another(claim, found, others)
    if fit > Fit.NONE:
        if is_later:
            return None
        extra = passage.plain_words(0, found.start) if not line.value_start else 0
        return {
            _LABEL_GROUNDS[fit]: 1,
            "in_sentence": not passage.is_fragment and extra > 2,
            "in_listing": is_listing,
        }
    if is_listing or is_later:
        return None
    ground = _unlabelled_ground(claim, found, subject, fit)
    return {ground: 1} if ground else None


def _fit(claim: Claim, line: Line, lines: Lines) -> Fit:
    fit = claim.cues.fit(line.label) if line.label else Fit.NONE
    if fit == Fit.NONE and line.value_start and line.block.label is not None:
        fit = min(claim.cues.fit(lines.all[line.block.label].text), Fit.PART)
    if fit == Fit.NONE and line.block.kind == "label" and line.index + 1 < lines.title.index:
        below = lines.all[line.index + 1]  # a box may give the value first: "Italy / country"
        if below.block.label == line.index and below.text.islower():
            fit = claim.cues.fit(below.text)
    if fit <= Fit.NONE and (fit == Fit.NONE or line.block.row is not None):
        last_words = (_CLASS_NAME.findall(name)[-1:] for name in line.block.hint.split())
        if any(claim.cues.fit(words[0]) == Fit.WHOLE for words in last_words if words):
            return Fit.PART
    return fit


def _follows_another(claim: Claim, found: Found, others: list[Found]) -> bool:
    """Whether a field's own value is an earlier one than this."""
    first = range_ends(found, others)[0] if claim.property in TRAITS.ends else None
    earlier = others[: others.index(first or found)]
    return any(not other.agrees and other.doubt not in ("no_unit", "size") for other in earlier)


def _names_a_relative(claim: Claim, line: Line, fit: Fit) -> bool:
    """ "Father's birthplace"."""
    if fit == Fit.WHOLE or not line.label:
        return False
    return any("other_people" in m for m in find_markers(Words(line.label, line.language)))


def _is_doubted(claim: Claim, found: Found, lines: Lines) -> bool:
    line = found.passage.line
    return has_hedge(claim, found.passage) or is_doubted_around(claim, line, lines)


def is_doubted_around(claim: Claim, line: Line, lines: Lines) -> bool:
    """Whether a row, label or heading says "nominated", "planned" or the like."""
    cells = [cell.passages[0] for cell in lines.row(line) if cell is not line]
    remarks = [cell for cell in cells if len(cell) <= 2]
    if any(has_hedge(claim, cell) and cell.has("hedges", 0, 1) for cell in remarks):
        return True
    if any(cue.own for cell in remarks for cue in claim.cues.find(cell) if len(cell) == 1):
        return False  # "Won", under "Awards and nominations"
    label = [lines.all[line.block.label]] if line.block.label is not None else []
    above = [each for each in label + lines.headings(line)[:1] if each.block.hint != "h1"]
    return any(
        each.passages[0].is_fragment and has_hedge(claim, each.passages[0]) for each in above
    )


def _unlabelled_ground(claim: Claim, found: Found, subject: Subject, fit: Fit) -> str | None:
    """What a value that has no fitting label means by its form or place alone."""
    passage, line, finder = found.passage, found.passage.line, claim.finder
    if found.doubt == "address":
        return "postal_address" if passage.is_fragment else None
    if fit == Fit.RIVAL:
        return None
    if found.doubt == "size":
        return "size"
    if isinstance(finder, TextFinder) and finder.is_distinctive:
        return "code"
    if not passage.is_fragment or line.thing:
        return None
    is_near = (
        (line.block.kind == "heading"
        and subject.is_name_line(line))
        or subject.lines_since_name(line) is not None
    )
    is_alone = passage.plain_words(0, len(passage)) == 0
    if claim.property in TRAITS.dating and is_near and is_alone and not line.value_start:
        return "date_by_title"
    if isinstance(finder, ItemFinder):
        if claim.property in TRAITS.describing and (
            finder.is_common_noun or finder.country or found.end - found.start > 2
        ):
            return "caption" if is_near else "tag"
        is_address = "," in passage.text or finder.country
        if claim.property in TRAITS.locating and is_near and is_address and is_alone:
            return "place_by_title"
    return None


def span_grounds(
    claim: Claim, found: Found, others: list[Found], subject: Subject
) -> tuple[Tie, Features] | None:
    """A range right after the subject's name, or under it: "Ada Lovelace (1815–1852)"."""
    start, end = range_ends(found, others)
    if start is None or claim.property not in TRAITS.starts | TRAITS.ends:
        return None
    passage = found.passage
    if claim.property in TRAITS.life and not could_be_a_life(start, end):
        return None
    ground: Features = {"life_span" if claim.property in TRAITS.life else "span": 1}
    names = [mention for mention in subject.mentions(passage) if mention.end <= start.start]
    if names:
        name = names[-1]
        is_beside = passage.plain_words(name.end, start.start) == 0 and start.start - name.end < 6
        if is_beside and not passage.has("function_words", name.end, start.start):
            return Tie("short_name" if name.is_short else "name", name), ground
        return None
    line = passage.line
    if line.block.kind == "heading" and subject.is_name_line(line):
        return Tie("name"), ground
    is_bare = passage.plain_words(0, start.start) == 0 and start.start < 3
    if is_bare and (subject.lines_since_name(line) or 9) <= 2:
        return Tie("section"), ground
    return None


def name_grounds(claim: Claim, found: Found, subject: Subject, lines: Lines) -> Features | None:
    """A value that the page's own heading or title gives: a name, or the holder of an object."""
    passage, line = found.passage, found.passage.line
    if line.block.kind != "heading" and line.label != "og:site_name":
        return None
    words = passage.folded[found.start : found.end]
    if claim.property in TRAITS.naming and subject.is_name_line(line):
        text = passage.text.partition("(")[0]
        parts = [passage.text, text, *title_segments(text), *text.split(", ")[:1]]
        return {"own_name": 1} if words in map(folded_words, parts) else None
    name = folded_words(subject.label)
    if claim.property == TRAITS.given_name and words[0] in name[:-1] and subject.is_name_line(line):
        return {"own_name": 1}
    if (
        claim.property == TRAITS.family_name
        and words == name[1:][-len(words) :]
        and subject.is_name_line(line)
    ):
        return {"own_name": 1}
    if claim.property in TRAITS.holding and line.index >= lines.title.index:
        site = title_segments(passage.text)[-1 if line.thing else 1 :]
        if any(
            folded_words(part)[: len(words)] == words or folded_words(part)[-len(words) :] == words
            for part in site
        ) and lines.holding(["collect", "archiv"]):
            return {"holder": 1}
    return None
