"""Does the layout put the value in this relation: its label, its column, its place on the page?"""

import re

from core.references.verify.claim import Claim
from core.references.verify.found import Found
from core.references.verify.hedges import has_hedge, is_doubted_around
from core.references.verify.lines import Line, Lines
from core.references.verify.prose import Features, cues_outside
from core.references.verify.ranges import range_ends
from core.references.verify.subject import Subject
from core.references.verify.ties import Tie
from core.references.verify.topic import names_a_relative
from core.references.verify.traits import TRAITS
from core.references.verify.unlabelled import unlabelled_ground
from core.text.cues import Fit

_LABEL_GROUNDS = {Fit.WHOLE: "label", Fit.BROAD: "broad_label", Fit.PART: "part_label"}
_CLASS_NAME = re.compile(r"[^\W\d_]+")
_LONGEST_FIELD = 25  # words other than names
_LONGEST_LEAD_IN = 2
_NAMES_A_WORD = 4


def field_grounds(
    claim: Claim, found: Found, others: list[Found], tie: Tie, subject: Subject, lines: Lines
) -> Features | None:
    """Features of a value outside a sentence; None where the layout gives it another role."""
    passage, line = found.passage, found.passage.line
    fit = _fit(claim, line, lines)
    is_listing = line.block.row is not None and tie.name != "row"
    if is_listing and claim.property in TRAITS.single | TRAITS.dating:
        return None  # each row of a table on the subject's page is about something else
    if fit == Fit.BROAD and claim.property in TRAITS.life and not any(range_ends(found, others)):
        return None  # "Life dates: 1902" may be either end
    if fit > Fit.NONE and found.doubt != "address":
        ground = _LABEL_GROUNDS[fit] if _is_fields_value(found, fit) else None
    else:
        is_named = fit == Fit.RIVAL or (claim.kind == "time" and _has_label(line, subject, lines))
        ground = None if is_listing or is_named else unlabelled_ground(claim, found, subject)
    if not ground or _is_rivalled(claim, found, others, fit):
        return None
    if fit < Fit.WHOLE and names_a_relative(line.label, line.language):
        return None
    if has_hedge(claim, passage) or is_doubted_around(claim, line, lines):
        return None
    return {ground: 1, "in_listing": is_listing}


def _is_fields_value(found: Found, fit: Fit) -> bool:
    """False for a value in the label itself, or deep in a paragraph under the label."""
    passage = found.passage
    if found.span[0] + passage.offset < passage.line.value_start:
        return False
    plain = passage.plain_words(0, len(passage))
    if plain * _NAMES_A_WORD < len(passage) - _LONGEST_FIELD:
        return True  # a long list of names
    if plain > _LONGEST_FIELD:
        return False
    if not passage.has("copulas") and not passage.has("pronouns"):
        return True
    return fit == Fit.WHOLE and passage.plain_words(0, found.start) <= _LONGEST_LEAD_IN


def _is_rivalled(claim: Claim, found: Found, others: list[Found], fit: Fit) -> bool:
    """Whether the value has a cue of its own ("baptised 1902"), or is not the field's first."""
    first_word = found.passage.after_label if fit > Fit.PART else 0
    cues = cues_outside(claim, found, None)
    before = [cue for cue in cues if first_word < cue.end <= found.start]
    if before and not before[-1].own and found.start - before[-1].end < 3:
        return True
    first = range_ends(found, others)[0] if claim.property in TRAITS.ends else None
    earlier = others[: others.index(first or found)]
    return any(not other.agrees and other.doubt not in ("no_unit", "size") for other in earlier)


def _fit(claim: Claim, line: Line, lines: Lines) -> Fit:
    fit = claim.cues.fit(line.label) if line.label else Fit.NONE
    if fit == Fit.PART and (line.label.count(" ") > 1 or _is_under_heading(line, lines)):
        fit = Fit.NONE
    if fit == Fit.NONE and line.value_start and line.block.label is not None:
        fit = min(claim.cues.fit(lines.all[line.block.label].text), Fit.PART)
    if fit == Fit.NONE and line.block.kind == "label" and line.index + 1 < lines.title.index:
        below = lines.all[line.index + 1]  # a box may give the value first: "Italy / country"
        if below.block.label == line.index and below.text.islower():
            fit = claim.cues.fit(below.text)
    if line.block.kind != "label" and (fit == Fit.NONE or (fit < 0 and line.block.kind == "cell")):
        last_words = (_CLASS_NAME.findall(name)[-1:] for name in line.block.hint.split())
        if any(claim.cues.fit(words[0]) == Fit.WHOLE for words in last_words if words):
            return Fit.PART
    return fit


def _has_label(line: Line, subject: Subject, lines: Lines) -> bool:
    label = lines.all[lines.label_index(line)]
    return label is not line and label.block.kind == "label" and not subject.is_name_line(label)


def _is_under_heading(line: Line, lines: Lines) -> bool:
    return line.block.kind == "label" or lines.all[lines.label_index(line)].block.kind == "heading"
