"""Every way in which a page could be read as stating a claim, each with its features."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from core.references.verify.claim import Claim
from core.references.verify.fields import field_grounds
from core.references.verify.found import Found
from core.references.verify.hedges import has_hedge, is_doubted_around
from core.references.verify.lines import Line, Lines, Passage
from core.references.verify.lives import life_place_grounds, span_grounds
from core.references.verify.prose import Features, sentence_grounds
from core.references.verify.ranges import is_uncertain, is_wrong_end
from core.references.verify.subject import Subject
from core.references.verify.ties import Tie, field_tie, sentence_tie
from core.references.verify.topic import Likeness
from core.references.verify.traits import TRAITS
from core.references.verify.unlabelled import is_in_own_name, name_grounds
from core.text.cues import Fit
from core.text.language import entries, wording

MOST_OCCURRENCES = 300
_FIRST_NAMINGS = 5  # where years of life may follow the name
_GROUND_DOUBTS = ("address", "size")  # these are grounds of their own


@dataclass
class Reading:
    """A value on the page, with what ties it to the subject and what shows the relation."""

    found: Found
    others: list[Found]  # all that the passage has of that kind
    tie: Tie
    features: Features
    qualifiers: list[Found] = field(default_factory=list)
    may_refute: bool = False  # the page is surely the subject's

    def __post_init__(self) -> None:
        self.features[f"by_{self.tie.name}"] = 1
        if self.found.doubt and self.found.doubt not in _GROUND_DOUBTS:
            self.features[self.found.doubt] = 1


def find_readings(claim: Claim, subject: Subject, lines: Lines) -> Iterator[Reading]:
    """Readings of the claim's value; for a property that has one value, of other values too."""
    scope = subject.scope()
    candidates = lines.holding(claim.finder.keywords, scope)
    is_single = claim.property in TRAITS.single
    if claim.kind == "time" and is_single:
        cued = lines.holding((word for word in claim.cues.keywords if len(word) > 2), scope)
        candidates = list(dict.fromkeys(candidates + cued + subject.named_lines[:_FIRST_NAMINGS]))
    values = (
        (found, others)
        for line in candidates
        for passage in line.passages
        for others in [claim.finder.find(passage)]
        for found in others
        if found.agrees or (is_single and found.differs)
    )
    for found, others in islice(values, MOST_OCCURRENCES):
        yield from _readings_of(claim, found, others, subject, lines)
    if claim.kind == "item" and subject.topic < Likeness.CLOSE:
        yield from _listings(claim, subject, lines)


def _readings_of(
    claim: Claim, found: Found, others: list[Found], subject: Subject, lines: Lines
) -> Iterator[Reading]:
    line = found.passage.line
    if claim.property in TRAITS.places and found.passage.has(
        "nearness", found.start - 2, found.start
    ):
        return
    if claim.kind == "time":
        if is_uncertain(found, others) or is_wrong_end(claim.property, found, others):
            return
        if span := span_grounds(claim, found, others, subject):
            yield Reading(found, others, *span)
    if place := life_place_grounds(claim, found, subject, lines):
        yield Reading(found, others, *place)
    if is_in_own_name(claim, found, subject):
        yield Reading(found, others, Tie("name"), {"own_name": 1})
    page_tie = field_tie(lines.title, subject, lines)
    if page_tie and (features := name_grounds(claim, found, subject, lines)):
        yield Reading(found, others, page_tie, features)
    tie = field_tie(line, subject, lines)
    if tie and (features := field_grounds(claim, found, others, tie, subject, lines)):
        yield Reading(found, others, tie, features)
    tie = sentence_tie(found, subject, lines)
    if not tie or _is_overruled(claim, found, tie, lines):
        return
    if features := sentence_grounds(claim, found, others, tie.anchor):
        features["own_page"] = subject.topic >= Likeness.CLOSE
        yield Reading(found, others, tie, features)


def _is_overruled(claim: Claim, found: Found, tie: Tie, lines: Lines) -> bool:
    """Whether the layout around a sentence counts for more than its words."""
    line = found.passage.line
    if found.passage.is_fragment and is_doubted_around(claim, line, lines):
        return True
    has_other_label = found.passage.is_fragment and claim.cues.fit(line.label) == Fit.RIVAL
    return tie.anchor is None and (line.block.row is not None or has_other_label)


def _listings(claim: Claim, subject: Subject, lines: Lines) -> Iterator[Reading]:
    """The subject as an entry of a list that is headed by the value: a prize's winners, say."""
    for line in subject.named_lines:
        entry = _entry(line, subject)
        if not entry or has_hedge(claim, entry.passage) or is_doubted_around(claim, line, lines):
            continue
        headings = [p for above in (*lines.headings(line), lines.title) for p in above.passages]
        value = next((found for above in headings for found in claim.finder.find(above)), None)
        is_doubted = any(has_hedge(claim, above) for above in headings)
        if is_doubted and claim.cues.fit(line.label) < Fit.WHOLE:
            continue
        if value and _is_cued(claim, line, headings[:2], value):
            yield Reading(entry, [entry], Tie("row", line=value.passage.line), {"listed": 1})


def _entry(line: Line, subject: Subject) -> Found | None:
    """The subject's name where it stands by itself in a cell or a short list item."""
    passage = line.passages[0]
    if line.thing or line.block.kind == "heading" or not passage.is_fragment:
        return None
    for name in subject.names.find(passage):
        if passage.part(name.start, name.end) == name[:2]:
            return Found(passage, passage.span(name.start, name.end))
    return None


def _is_cued(claim: Claim, line: Line, headings: list[Passage], value: Found) -> bool:
    """Whether the entry's column, or failing that its heading, says what the list is of."""
    if claim.cues.fit(line.label) > Fit.NONE:
        return True
    name_headers = entries(wording(line.language).name_headers)
    if line.block.row is not None and line.label and line.label.lower() not in name_headers:
        return False  # a column of judges, say
    return any(
        (cue.own or cue.inverse)
        and not (above is value.passage and value.start <= cue.start < value.end)
        for above in headings
        for cue in claim.cues.find(above)
    )
