"""Does a sentence put the value in this relation to the subject?"""

import math

from core.references.verify.claim import Claim
from core.references.verify.clauses import changes_topic, has_agent, is_object, is_placed
from core.references.verify.found import Found
from core.references.verify.hedges import is_hedged
from core.references.verify.lines import Passage
from core.references.verify.traits import TRAITS
from core.text.cues import Cue
from core.text.language import wording
from core.text.mentions import Mention

Features = dict[str, float]

_LONGEST_REACH = 25  # words from a cue to its value


def sentence_grounds(
    claim: Claim, found: Found, others: list[Found], anchor: Mention | None
) -> Features | None:
    """Features of the link from subject to value; None where the sentence says something else."""
    passage = found.passage
    cue = governing_cue(claim, found, anchor)
    if cue and _signals(cue, found, anchor):
        features = _cue_features(claim, found, others, cue)
    else:
        features, cue = _uncued_features(claim, found, anchor, cue), None
    start, end = (
        (min(cue.start, found.start), max(cue.end, found.end)) if cue else (found.start, found.end)
    )
    if features is None or is_hedged(claim, passage, start, end):
        return None
    link = _named_link(claim, found, anchor, cue) if anchor else _unnamed_link(claim, found, cue)
    return None if link is None else features | link


def cues_outside(claim: Claim, found: Found, anchor: Mention | None) -> list[Cue]:
    """The cues of a passage that are not a part of the value or of the subject's name."""
    taken = [(found.start, found.end), *([anchor[:2]] if anchor else [])]
    return [
        cue
        for cue in claim.cues.find(found.passage)
        if all(cue.end <= start or cue.start >= end for start, end in taken)
    ]


def governing_cue(claim: Claim, found: Found, anchor: Mention | None) -> Cue | None:
    """The cue that a value belongs to: the nearest before it, or one right after it."""
    passage = found.passage
    cues = cues_outside(claim, found, anchor)
    before = [
        cue
        for cue in cues
        if found.start - _LONGEST_REACH <= cue.end <= found.start
        and not _closes_bracket(passage.gap(cue.end, found.start))
    ]
    after = [cue for cue in cues if cue.start >= found.end]
    if anchor and anchor.start > found.start:  # "In 1902 she was born", "Hill founded it"
        between = [cue for cue in after if cue.end <= anchor.start]
        if between or not before:
            return between[-1] if between else next(iter(after), None)
    if after and _takes_following(claim, found, before[-1] if before else None, after[0]):
        return after[0]
    return before[-1] if before else None


def _closes_bracket(text: str) -> bool:
    return text.count(")") > text.count("(")


def _takes_following(claim: Claim, found: Found, before: Cue | None, after: Cue) -> bool:
    """Whether the cue comes second: "300 m high", "Hill, Ada, author", "1902 in Ulm geboren"."""
    passage = found.passage
    gap = passage.gap(found.end, after.start)
    if wording(passage.language).cue_follows_value and _is_one_clause(
        passage, found.end, after.start
    ):
        return not (before and _is_one_clause(passage, before.end, found.start))
    is_role = gap == ", " and passage.is_fragment and after.end == len(passage)
    is_next = after.start == found.end and (gap in (" ", "-") or is_role)
    return is_next and (not before or (after.own and claim.kind != "time"))


def _is_one_clause(passage: Passage, start: int, end: int) -> bool:
    is_parted = any(mark in passage.gap(start, end) for mark in ";、")
    return not is_parted and not passage.has("conjunctions", start, end)


def _signals(cue: Cue, found: Found, anchor: Mention | None) -> bool:
    """Whether a cue is this property's, and faces the right way."""
    if anchor and found.end <= cue.start < anchor.start:
        markers = found.passage.markers[cue.end - 1]  # "Y, educated at X" and "Y's son X" do not
        return cue.inverse or (cue.own and not markers & {"function_words", "other_people"})
    return cue.own


def _cue_features(claim: Claim, found: Found, others: list[Found], cue: Cue) -> Features | None:
    passage = found.passage
    low, high = (cue.end, found.start) if cue.end <= found.start else (found.end, cue.start)
    if any(low <= other.start < high and not other.agrees for other in others):
        return None  # the cue has its value already
    if ";" in passage.gap(low, high) or passage.has("clause_openers", low, high):
        return None
    plain = passage.plain_words(low, high)
    is_usual_order = wording(passage.language).cue_follows_value
    is_capitalised = cue.start > 0 and passage.written(cue.start).istitle()
    features: Features = {
        f"{claim.kind}_cue": 1,
        "words_to_cue": math.log1p(plain),
        "cue_after": cue.start >= found.end and not cue.inverse and not is_usual_order,
        "cue_is_inverse": cue.start >= found.end and cue.inverse,
        "cue_in_name": is_capitalised and not passage.is_fragment,
        "cue_is_shared": cue.rival and claim.property not in TRAITS.places,
        "new_clause": plain > 0
        and (passage.has("conjunctions", low, high) or "," in passage.gap(low, high)),
        "other_clause": passage.has("relative_pronouns", low, high)
        or passage.has("other_people", low, high),
    }
    if claim.kind == "item":
        names = sum(low <= run.start and run.end <= high for run in passage.runs)
        placed = is_placed(passage, found.start, low)
        if claim.property in TRAITS.places:
            features["not_placed"] = not placed and high > low
        else:
            features["names_to_cue"] = min(names, 3)
            features["placed_after_name"] = bool(names) and placed
    return features


def _uncued_features(
    claim: Claim, found: Found, anchor: Mention | None, rival: Cue | None
) -> Features | None:
    passage = found.passage
    if anchor is None or claim.kind != "item":
        return None
    if claim.property in TRAITS.describing and _describes(found, anchor):
        if claim.is_description:
            return {"describes": 1}
        if passage.line.block.kind != "heading" and passage.has(
            "copulas", found.start - 3, found.start
        ):
            return {"describes_by_name": 1}
    if claim.property in TRAITS.locating and anchor.end <= found.start:
        is_rivalled = rival and rival.start >= anchor.end and found.start - rival.end < 3
        is_defined = passage.has("copulas", anchor.end, anchor.end + 4)
        plain = passage.plain_words(anchor.end, found.start)
        if (
            is_placed(passage, found.start, anchor.end)
            and not is_rivalled
            and (is_defined or not plain)
        ):
            return {"locates": 1}
    return {"named_together": 1, "rival_cue": rival is not None}


def _describes(found: Found, anchor: Mention) -> bool:
    """As in "the painter Ada Hill", "Ada Hill, painter", "Ada Hill was a poet and painter"."""
    passage = found.passage
    if found.end <= anchor.start:
        is_close = anchor.start - found.end <= 2 and "," not in passage.gap(found.end, anchor.start)
        return is_close and not passage.has("function_words", found.end, anchor.start)
    for markers in reversed(passage.markers[anchor.end : found.start]):
        if "copulas" in markers:
            return True
        if markers & {"function_words", "other_people"} and not markers & {
            "articles",
            "conjunctions",
        }:
            return False
    return passage.part(anchor.start, anchor.end)[1] == anchor.end


def _named_link(claim: Claim, found: Found, anchor: Mention, cue: Cue | None) -> Features | None:
    """How the subject's name or pronoun stands to the cue and value."""
    passage = found.passage
    start = min(cue.start, found.start) if cue else found.start
    is_reversed = anchor.start > found.start
    if not is_reversed and changes_topic(passage, anchor.end, start, cue is not None):
        return None
    # "Born in York, England, in 1902" says nothing of England.
    is_place = claim.property in TRAITS.life and _is_aside(passage, anchor)
    if cue and cue.end <= min(anchor.start, found.start) and (is_place or has_agent(passage, cue)):
        return None
    low, high = (found.end, anchor.start) if is_reversed else (anchor.end, max(start, anchor.end))
    return {
        "reversed": is_reversed and not (cue and cue.start == 0),  # "Born in York, she"
        "subject_after_cue": start < anchor.start < found.start,
        "subject_is_object": not is_reversed and is_object(passage, anchor),
        "names_before_subject": min(sum(run.end <= anchor.start for run in passage.runs), 3),
        "words_to_subject": math.log1p(passage.plain_words(low, high)),
        "names_to_subject": min(sum(low <= run.start < high for run in passage.runs), 3),
    }


def _is_aside(passage: Passage, name: Mention) -> bool:
    """Whether a name stands alone between commas or brackets."""
    return passage.part(name.start, name.end) == name[:2]


def _unnamed_link(claim: Claim, found: Found, cue: Cue | None) -> Features | None:
    """A sentence that leaves its subject out, or calls it "the house"."""
    passage = found.passage
    if cue is None or has_agent(passage, cue):
        return None
    if not passage.has("copulas", 1, cue.start):
        return {}
    return (
        {"by_noun": 1}
        if passage.has("articles", 0, 1) and claim.property not in TRAITS.life
        else None
    )
