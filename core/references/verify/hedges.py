"""What is not a fact: negation, plans, rumour, questions, "nominated" for "won"."""

import re

from core.references.verify.claim import Claim
from core.references.verify.lines import Line, Lines, Passage

_CLAUSE_BREAK = re.compile(r"[;,:(—、]")


def is_hedged(claim: Claim, passage: Passage, start: int, end: int) -> bool:
    """Whether the clause of the words `[start, end)` is in doubt."""
    if passage.text.rstrip("\"”'").endswith(("?", "？")):
        return True
    while start > 0 and not passage.has("clause_openers", start - 1, start):
        if _CLAUSE_BREAK.search(passage.gap(start, start)):
            break
        start -= 1
    # The doubt may come last: "an Oscar nomination", "erhielt den Preis nicht".
    reach = end
    while reach < min(end + 6, len(passage)) and passage.gap(reach, reach) in ("", " ", "-", " ("):
        if passage.markers[reach] & {
            "conjunctions",
            "clause_openers",
            "relative_pronouns",
            "locatives",
        }:
            break
        reach += 1
    return has_hedge(claim, passage, start, reach)


def has_hedge(claim: Claim, passage: Passage, start: int = 0, end: int | None = None) -> bool:
    """Whether a word of doubt is among some words. "Nominated" is none for a nomination."""
    hedges = [
        index
        for index in range(start, len(passage) if end is None else end)
        if "hedges" in passage.markers[index]
        and (passage.is_fragment or index == 0 or not passage.written(index).istitle())
    ]
    if not hedges:
        return False
    exempt = [(cue.start, cue.end) for cue in claim.cues.find(passage) if cue.own]
    exempt += [(found.start, found.end) for found in claim.finder.find(passage) if found.agrees]
    return not all(any(low <= index < high for low, high in exempt) for index in hedges)


def is_doubted_around(claim: Claim, line: Line, lines: Lines) -> bool:
    """Whether a row, label or heading says "nominated", "planned" or the like."""
    cells = [cell.passages[0] for cell in lines.row(line) if cell is not line]
    remarks = [cell for cell in cells if len(cell) <= 2]
    if any(cell.has("hedges", 0, 1) and has_hedge(claim, cell) for cell in remarks):
        return True
    if any(cue.own for cell in remarks if len(cell) == 1 for cue in claim.cues.find(cell)):
        return False  # "Won", under "Awards and nominations"
    above = [] if line.block.label is None else [lines.all[line.block.label]]
    if line.block.kind in ("cell", "item") or not above:
        above += [heading for heading in lines.headings(line)[:1] if heading.block.hint != "h1"]
    return any(
        each.passages[0].is_fragment and has_hedge(claim, each.passages[0]) for each in above
    )
