"""Whom a clause speaks of, judged from its small words, capitals and punctuation."""

from core.references.verify.lines import Passage
from core.text.cues import Cue
from core.text.language import wording
from core.text.markers import SMALL
from core.text.mentions import Mention


def is_agent(passage: Passage, run: Mention) -> bool:
    """Whether a name is one that a sentence speaks of, not a place or the first word's capital."""
    if passage.is_fragment or run.end == len(passage):
        return False
    before = passage.markers[run.start - 1] if run.start else frozenset()
    if before & SMALL and not before & {"conjunctions", "clause_openers"}:
        return False
    if run.end - run.start > 1:  # but not "Italian Schlager singer, born in 1953"
        return passage.part(run.start, run.end)[1] != run.end + 1
    is_sure_name = not wording(passage.language).capitalises_nouns
    is_stated = passage.has("copulas", run.end, run.end + 1) and passage.folded[run.end] != "as"
    return is_sure_name and is_stated


def is_object(passage: Passage, name: Mention) -> bool:
    """Whether a name follows a preposition or another name."""
    before = passage.markers[name.start - 1] if name.start else frozenset()
    is_governed = "function_words" in before and "articles" not in before
    return is_governed or any(run.end == name.start for run in passage.runs)


def has_agent(passage: Passage, cue: Cue) -> bool:
    """Whether a cue follows a name that is its own subject: "Hill was born", "Hill (died"."""
    for run in passage.runs:
        if not 0 <= cue.start - run.end < 3 or not all(passage.markers[run.end : cue.start]):
            continue
        gap = passage.gap(run.end, run.end)
        is_sure = run.end - run.start > 1 or run.start > 0 or not passage.is_fragment
        is_place = passage.has("locatives", run.start - 1, run.start)
        is_listed = gap.strip(" (") != "" and not is_agent(passage, run)
        if is_sure and not is_place and not is_listed:
            return True
    return False


def is_possessor(passage: Passage, end: int) -> bool:
    """Whether the name or pronoun before word `end` leads on to someone else: "his late wife"."""
    for index in range(end, min(end + 3, len(passage))):
        markers = passage.markers[index]
        if passage.gap(index, index).strip(" '’-") or markers & {"copulas", "articles"}:
            return False
        if "other_people" in markers:
            return True
    return False


def changes_topic(passage: Passage, start: int, end: int, is_cued: bool) -> bool:
    """Whether the words `[start, end)`, between the subject and a cue, bring in someone else."""
    if start >= end:
        return False
    has_other = passage.has("other_people", start, end)
    if has_other and is_possessor(passage, start):
        return True
    verb = end
    while verb > start and passage.markers[verb - 1] & {"copulas", "relative_pronouns"}:
        verb -= 1
    gap = passage.gap(verb, end)
    is_relative = passage.has("relative_pronouns", verb, end)
    is_resumed = "," in gap or "—" in gap or passage.has("conjunctions", verb - 1, verb)
    if (is_resumed and not is_relative) or not is_cued:
        return False  # "Hill, son of John Hill, was born"
    if has_other and not passage.has("copulas", start, start + 1):
        return True
    last = next((run for run in passage.runs if run.start >= start and run.end == verb), None)
    if last is None or gap.startswith(")"):
        return False
    return is_relative or "(" in gap or is_agent(passage, last)


def is_placed(passage: Passage, start: int, floor: int) -> bool:
    """Whether a name follows "in", or ends a chain of places: "in York, England"."""
    for index in range(start - 1, floor - 1, -1):
        markers = passage.markers[index]
        if "locatives" in markers:
            return index >= start - 2 or "," in passage.gap(start, start)
        if passage.written(index)[0].islower() and "articles" not in markers:
            return False
    return "," in passage.gap(start, start) or start == floor
