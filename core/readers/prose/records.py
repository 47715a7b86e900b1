"""Facts as `wikiglean facts` gives them."""

from typing import Any

from core.literals import describe_value
from core.readers.prose.linking import Resolved
from core.readers.prose.parts import Part
from core.readers.prose.passages import Passage
from core.readers.prose.reading import Stated

LEAST_LINK = 0.8  # a less certain item is not given


def is_asserted(stated: Stated, least: float) -> bool:
    """ "The company" names nothing until the page says which."""
    sides = ((stated.fact.subject, stated.subject), (stated.fact.value, stated.value))
    is_named = all(part.tag != "definite" or resolved.item for part, resolved in sides)
    return is_named and not stated.fact.doubt and stated.confidence >= least


def fact_to_json(stated: Stated) -> dict[str, Any]:
    """Offsets count from the start of the paragraph."""
    fact, passage = stated.fact, stated.passage
    return {
        "property": fact.property,
        "subject": _mention(passage, fact.subject, stated.subject),
        "value": _mention(passage, fact.value, stated.value),
        "qualifiers": [
            {"property": property_id, "value": _mention(passage, mention.part, resolved)}
            for property_id, mention, resolved in stated.qualifiers
        ],
        "confidence": round(stated.confidence, 4),
        "frame": fact.frame.name,
    }


def _mention(passage: Passage, part: Part, resolved: Resolved) -> dict[str, Any]:
    is_sure = resolved.confidence >= LEAST_LINK and not resolved.problem
    mention = {
        "start": passage.start + part.start,
        "end": passage.start + part.end,
        "item": resolved.item if is_sure else None,
        "text": passage.text[part.start : part.end] if part.index >= 0 else "",
    }
    if resolved.value and not resolved.item:
        mention["literal"] = describe_value(resolved.value, {}, "en")
    return mention
