"""Each qualifier must stand with the value: in its sentence, its row, or the headings above."""

from core.references.verify.claim import Claim
from core.references.verify.found import Found
from core.references.verify.lines import Lines, Passage
from core.references.verify.prose import governing_cue
from core.references.verify.ranges import is_wrong_end, range_ends
from core.references.verify.traits import TRAITS
from core.text.cues import Fit


def find_qualifier(
    qualifier: Claim, main: Found, rivals: list[Found], lines: Lines
) -> Found | None:
    """Where the page gives a qualifier for the value that was found."""
    line = main.passage.line
    beside = [main.passage, *(c.passages[0] for c in lines.row(line) if c is not line)]
    has_own = False
    for passage in beside:
        others = [
            f
            for f in qualifier.finder.find(passage)
            if (f.passage, f.span) != (main.passage, main.span)
        ]
        has_own = has_own or (qualifier.kind == "time" and bool(others))
        for found in others:
            if found.agrees and _fits(qualifier, found, others, main, rivals):
                return found
    if has_own:
        return None  # a row with its own date does not take the one in the heading
    label = [lines.all[line.block.label]] if line.block.label is not None else []
    for above in label + lines.headings(line):
        others = qualifier.finder.find(above.passages[0])
        for found in others:
            if found.agrees and not (
                qualifier.kind == "time" and _is_misplaced(qualifier, found, others, Fit.NONE)
            ):
                return found
    return None


def _fits(
    qualifier: Claim, found: Found, others: list[Found], main: Found, rivals: list[Found]
) -> bool:
    passage = found.passage
    in_other_cell = passage is not main.passage
    fit = qualifier.cues.fit(passage.line.label) if in_other_cell else Fit.NONE
    if fit == Fit.RIVAL and qualifier.kind != "item" and range_ends(found, others) == (None, None):
        return False
    if not in_other_cell and not _is_with(found, others, main, rivals):
        return False
    if qualifier.kind == "time":
        return not _is_misplaced(qualifier, found, others, fit)
    if qualifier.kind == "quantity":
        cue = governing_cue(qualifier, found, None)
        return fit > Fit.NONE or bool(cue and cue.own)
    return True


def _is_misplaced(qualifier: Claim, found: Found, others: list[Found], fit: Fit) -> bool:
    """Whether a date is not the start, end or moment that the qualifier says."""
    if found.doubt == "circa" or is_wrong_end(qualifier.property, found, others):
        return True
    if range_ends(found, others) != (None, None):
        return qualifier.property not in TRAITS.starts | TRAITS.ends
    cue = governing_cue(qualifier, found, None)
    if qualifier.property in TRAITS.starts | TRAITS.ends:
        is_named = fit == Fit.WHOLE or (fit > Fit.NONE and qualifier.property in TRAITS.starts)
        return not (cue.own if cue else is_named)
    return False


def _is_with(found: Found, others: list[Found], main: Found, rivals: list[Found]) -> bool:
    """Whether, of several in a sentence, this is the one that goes with the main value."""
    passage = found.passage
    low, high = sorted((found.start, main.start))
    if ";" in passage.gap(low + 1, high):
        return False
    own_range = range_ends(found, others)
    strangers = [o for o in others if o is not found and o not in own_range]
    if any(low < other.start < high for other in [*strangers, *rivals] if not other.agrees):
        return False
    # In "joined A in 1990 and B in 1995", 1990 is not B's.
    return not (strangers and _is_parted(passage, low, high))


def _is_parted(passage: Passage, low: int, high: int) -> bool:
    return (
        passage.has("conjunctions", low, high)
        or passage.has("clause_openers", low, high)
        or "," in passage.gap(low + 1, high)
    )
