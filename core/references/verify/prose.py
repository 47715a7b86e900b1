"""Does a sentence put the value in this relation to the subject?"""

import math
import re

from core.references.verify.claim import Claim
from core.references.verify.found import Found
from core.references.verify.lines import Passage
from core.references.verify.subject import is_agent, is_possessor
from core.references.verify.traits import TRAITS
from core.text.cues import Cue
from core.text.language import wording
from core.text.mentions import Mention

Features = dict[str, float]

_CLAUSE_BREAK = re.compile(r"[;,:(—]")
_LONGEST_REACH = 25  # words from a cue to its value


def cues_outside(claim: Claim, found: Found, anchor: Mention | None) -> list[Cue]:
    """The cues of a passage that are not a part of the value or of the subject's name."""
    taken = [(found.start, found.end), *([anchor[:2]] if anchor else [])]
    return [
        cue
        for cue in claim.cues.find(found.passage)
        if all(cue.end <= start or cue.start >= end for start, end in taken)
    ]


def sentence_grounds(
    claim: Claim, found: Found, others: list[Found], anchor: Mention | None
) -> Features | None:
    """Features of the link from subject to value; None where the sentence says something else."""
    passage = found.passage
    cue = governing_cue(claim, found, anchor)
    is_reversed = anchor is not None and anchor.start > found.start
    if cue and _signals(cue, found, anchor):
        features = _cue_features(claim, found, others, cue)
    else:
        features = _uncued_features(claim, found, anchor, cue)
        cue = None
    start = min(cue.start, found.start) if cue else found.start
    if features is None or is_hedged(claim, passage, start, max(cue.end if cue else 0, found.end)):
        return None
    if anchor and not is_reversed and _changes_topic(passage, anchor.end, start, cue is not None):
        return None
    if anchor:
        low, high = (found.end, anchor.start) if is_reversed else (anchor.end, start)
        features["reversed"] = is_reversed
        features["words_to_subject"] = math.log1p(passage.plain_words(low, max(low, high)))
        features["names_to_subject"] = min(sum(low <= run.start < high for run in passage.runs), 3)
    return features


def governing_cue(claim: Claim, found: Found, anchor: Mention | None) -> Cue | None:
    """The cue that a value belongs to: the nearest before it, or one right after it."""
    passage = found.passage
    cues = cues_outside(claim, found, anchor)
    before = [cue for cue in cues if found.start - _LONGEST_REACH <= cue.end <= found.start]
    after = [cue for cue in cues if cue.start >= found.end]
    if anchor and anchor.start > found.start:  # "In 1902 she was born", "Hill founded it"
        between = [cue for cue in after if cue.end <= anchor.start]
        if between or not before:
            return between[-1] if between else next(iter(after), None)
    if after and ";" not in (gap := passage.gap(found.end, after[0].start)):
        if wording(passage.language).cue_follows_value and not (
            before and before[-1].end == found.start
        ):
            return after[0]
        is_next = after[0].start == found.end and gap in (" ", "-")
        if is_next and (claim.kind != "time" or not before) and (after[0].own or not before):
            return after[0]  # "300 m high", "Manchester-based"
    return before[-1] if before else None


def _signals(cue: Cue, found: Found, anchor: Mention | None) -> bool:
    """Whether a cue is this property's, and faces the right way."""
    passage = found.passage
    if anchor and found.end <= cue.start < anchor.start:
        faces_forward = "function_words" in passage.markers[cue.end - 1]  # "Y, son of X"
        return cue.inverse or (
            cue.own and not faces_forward and not passage.has("other_people", cue.start, cue.end)
        )
    return cue.own


def _cue_features(claim: Claim, found: Found, others: list[Found], cue: Cue) -> Features | None:
    passage = found.passage
    low, high = (cue.end, found.start) if cue.end <= found.start else (found.end, cue.start)
    if any(low <= other.start < high and not other.agrees for other in others):
        return None  # the cue has its value already
    if ";" in passage.gap(low, high) or passage.has("clause_openers", low, high):
        return None
    plain = passage.plain_words(low, high)
    names = [run for run in passage.runs if low <= run.start and run.end <= high]
    features: Features = {
        f"{claim.kind}_cue": 1,
        "cue_touches": plain == 0,
        "words_to_cue": math.log1p(plain),
        "cue_after": cue.start >= found.end,
        "cue_is_shared": cue.rival and claim.kind == "item" and claim.property not in TRAITS.places,
        "new_clause": passage.has("conjunctions", low, high) and plain > 0,
        "other_clause": passage.has("relative_pronouns", low, high)
        or passage.has("other_people", low, high),
    }
    if claim.kind == "item":
        is_placed = _is_placed(passage, found.start)
        if claim.property in TRAITS.places:
            features["not_placed"] = not is_placed and high > low
        else:
            features["names_to_cue"] = min(len(names), 3)
            features["placed_after_name"] = bool(names) and is_placed
    return features


def _is_placed(passage: Passage, start: int) -> bool:
    """Whether a name follows "in", or is one of "in York, England"."""
    before = passage.markers[max(start - 2, 0) : start]
    skipped = before[:-1] if before and "articles" in before[-1] else before
    return "," in passage.gap(start, start) or bool(skipped and "locatives" in skipped[-1])


def _uncued_features(
    claim: Claim, found: Found, anchor: Mention | None, rival: Cue | None
) -> Features | None:
    passage = found.passage
    if anchor is None or claim.kind != "item":
        return None
    if claim.property in TRAITS.describing and _describes(found, anchor):
        return {"describes": 1}
    if claim.property in TRAITS.locating and anchor.end <= found.start:
        plain = passage.plain_words(anchor.end, found.start)
        is_rivalled = (
            rival is not None and rival.start >= anchor.end and found.start - rival.end < 3
        )
        if (
            _is_placed(passage, found.start)
            and not is_rivalled
            and (plain == 0 or passage.has("copulas", anchor.end, anchor.end + 4))
        ):
            return {"locates": 1}
    return {"named_together": 1, "rival_cue": rival is not None}


def _describes(found: Found, anchor: Mention) -> bool:
    """ "The painter Ada Hill", "Ada Hill, painter", "Ada Hill was an Irish poet and painter"."""
    passage = found.passage
    if found.end <= anchor.start:
        return (
            anchor.start - found.end <= 2
            and not passage.has("function_words", found.end, anchor.start)
            and "," not in passage.gap(found.end, anchor.start)
        )
    for index in range(found.start - 1, anchor.end - 1, -1):
        markers = passage.markers[index]
        if "copulas" in markers:
            return True
        if markers & {"function_words", "other_people"} and not markers & {
            "articles",
            "conjunctions",
        }:
            return False
    return bool(_CLAUSE_BREAK.search(passage.gap(anchor.end, anchor.end)))


def _changes_topic(passage: Passage, start: int, end: int, is_cued: bool) -> bool:
    """Whether the words between the subject and the cue bring in someone else."""
    if start >= end:
        return False
    if is_possessor(passage, start) and passage.has("other_people", start, end):
        return True
    verb = end
    while verb > start and passage.markers[verb - 1] & {"copulas", "relative_pronouns"}:
        verb -= 1
    gap = passage.gap(verb, end)
    is_relative = passage.has("relative_pronouns", verb, end)
    is_resumed = ("," in gap or passage.has("conjunctions", verb - 1, verb)) and not is_relative
    if is_resumed or not is_cued:
        return False  # "Hill, son of John Hill, was born"
    if passage.has("other_people", start, end) and not passage.has("copulas", start, start + 1):
        return True
    last = next((run for run in passage.runs if run.start >= start and run.end == verb), None)
    if last is None:
        return False
    return is_relative or "(" in gap or (gap.strip().isalpha() and is_agent(passage, last))


def is_hedged(claim: Claim, passage: Passage, start: int, end: int) -> bool:
    """Whether the clause of the words `[start, end)` is negated, a plan, a rumour or a question."""
    if passage.text.rstrip("\"”'").endswith("?") and not passage.is_fragment:
        return True
    first = start
    while first > 0 and not _CLAUSE_BREAK.search(passage.gap(first, first)):
        if passage.has("clause_openers", first - 1, first):
            break
        first -= 1
    last = end + 1 if end < len(passage) and passage.gap(end, end) in (" ", "-", " (") else end
    return has_hedge(claim, passage, first, last)


def has_hedge(claim: Claim, passage: Passage, start: int = 0, end: int | None = None) -> bool:
    """Whether a word of doubt is among some words. "Nominated" is none for a nomination."""
    hedges = [
        index
        for index in range(start, len(passage) if end is None else end)
        if "hedges" in passage.markers[index]
        and (passage.is_fragment or index == 0 or passage.written(index).islower())
    ]
    if not hedges:
        return False
    exempt = {i for c in claim.cues.find(passage) if c.own for i in range(c.start, c.end)}
    exempt |= {i for f in claim.finder.find(passage) if f.agrees for i in range(f.start, f.end)}
    return not exempt.issuperset(hedges)
