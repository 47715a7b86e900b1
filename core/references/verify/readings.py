"""Every way in which a page could be read as stating a claim, each with its features."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from core.references.verify.claim import Claim
from core.references.verify.fields import field_grounds
from core.references.verify.found import Found
from core.references.verify.hedges import has_hedge, is_doubted_around
from core.references.verify.lines import Line, Lines
from core.references.verify.prose import Features, sentence_grounds
from core.references.verify.ranges import is_uncertain, is_wrong_end
from core.references.verify.subject import Subject
from core.references.verify.ties import Tie, field_tie, sentence_tie
from core.references.verify.topic import Likeness
from core.references.verify.traits import TRAITS
from core.references.verify.unlabelled import name_grounds, span_grounds
from core.text.cues import Fit
from core.text.language import entries, wording

_MOST_LINES = 2000
_GROUND_DOUBTS = ("address", "size")  # these are grounds of their own


@dataclass
class Reading:
    """A value on the page, with what ties it to the subject and what shows the relation."""

    found: Found
    others: list[Found]  # all that the passage has of that kind
    tie: Tie
    features: Features
    qualifiers: list[Found] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.features[f"by_{self.tie.name}"] = 1
        if self.found.doubt and self.found.doubt not in _GROUND_DOUBTS:
            self.features[self.found.doubt] = 1


def find_readings(claim: Claim, subject: Subject, lines: Lines) -> Iterator[Reading]:
    """Readings of the claim's value; for a property that has one value, of other values too."""
    is_single = claim.property in TRAITS.single
    scope = subject.scope()
    candidates = lines.holding(claim.finder.keywords, scope)
    if claim.kind == "time" and is_single:
        cued = lines.holding((word for word in claim.cues.keywords if len(word) > 2), scope)
        candidates = list(dict.fromkeys(candidates + cued + subject.named_lines[:5]))
    for line in candidates[:_MOST_LINES]:
        for passage in line.passages:
            others = claim.finder.find(passage)
            for found in others:
                if found.agrees or (is_single and found.differs):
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
        is_guessed = subject.is_off_topic and tie.name in ("pronoun", "implied")
        yield Reading(found, others, tie, features | {"off_topic": is_guessed})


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
        if line.thing or line.block.kind == "heading" or not _is_entry(line, subject):
            continue
        headings = [*lines.headings(line), lines.title]
        named = [f for above in headings for p in above.passages[:1] for f in claim.finder.find(p)]
        if not named or is_doubted_around(claim, line, lines) or has_hedge(claim, line.passages[0]):
            continue
        if (
            any(has_hedge(claim, above.passages[0]) for above in headings if above.text)
            and claim.cues.fit(line.label) < Fit.WHOLE
        ):
            continue
        if not _is_cued(claim, line, headings, named[0]):
            continue
        entry = subject.names.find(line.passages[0])[0]
        found = Found(line.passages[0], line.passages[0].span(entry.start, entry.end))
        yield Reading(found, [found], Tie("row", line=named[0].passage.line), {"listed": 1})


def _is_entry(line: Line, subject: Subject) -> bool:
    first = line.passages[0]
    return bool(subject.names.find(first)) and subject.likeness(line.text) >= Likeness.CLOSE


def _is_cued(claim: Claim, line: Line, headings: list[Line], value: Found) -> bool:
    """Whether the entry's column, or failing that its heading, says what the list is of."""
    if claim.cues.fit(line.label) > Fit.NONE:
        return True
    name_headers = entries(wording(line.language).name_headers)
    if line.block.row is not None and line.label and line.label.lower() not in name_headers:
        return False  # a column of judges, say
    return any(
        (cue.own or cue.inverse)
        and not (above is value.passage and value.start <= cue.start < value.end)
        for above in (passage for heading in headings[:2] for passage in heading.passages)
        for cue in claim.cues.find(above)
    )
