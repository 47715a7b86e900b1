"""What a value means by its form or its place alone, with no label or cue."""

from core.references.verify.claim import Claim
from core.references.verify.found import Found
from core.references.verify.lines import Lines
from core.references.verify.prose import Features, cues_outside
from core.references.verify.ranges import could_be_a_life, range_ends
from core.references.verify.subject import Subject
from core.references.verify.ties import Tie
from core.references.verify.topic import title_segments
from core.references.verify.traits import TRAITS
from core.text.mentions import Mention
from core.text.words import folded_words

_LONGEST_CAPTION = 3  # words beside the value
_SHORTEST_CODE = 5


def unlabelled_ground(claim: Claim, found: Found, subject: Subject) -> str | None:
    """The feature for a caption or a lone value, mostly just under the subject's name."""
    passage, line = found.passage, found.passage.line
    if found.doubt == "size":
        return "size"
    if found.doubt == "address":
        return "postal_address" if passage.is_fragment else None
    if not passage.is_fragment or line.thing or line.value_start or "©" in passage.text:
        return None
    is_title = line.block.kind == "heading" and subject.is_name_line(line)
    is_near = is_title or subject.lines_since_name(line) is not None
    start, end = passage.part(found.start, found.end)
    beside = (end - start) - (found.end - found.start)
    if claim.property in TRAITS.describing and claim.kind == "item":
        is_short = beside <= _LONGEST_CAPTION and not any(
            map(str.isdigit, passage.folded[start:end])
        )
        if claim.is_description and is_near and is_short:
            return "caption"
        return "tag" if claim.is_description and beside == 0 else None
    return _by_title(claim, found, beside) if is_near else None


def _by_title(claim: Claim, found: Found, beside: int) -> str | None:
    passage = found.passage
    if claim.property in TRAITS.dating and beside == 0:
        return "date_by_title"
    if claim.property in TRAITS.by_unit and beside == 0 and not found.doubt:
        return "measure_by_title"
    if claim.property in TRAITS.numbering and beside == 0:
        code = passage.text[slice(*found.span)]
        return "code_by_title" if len(code) >= _SHORTEST_CODE and not code.isalpha() else None
    is_address = ("," in passage.text or claim.is_description) and beside == 0
    if claim.property in TRAITS.locating and is_address and not passage.has("conjunctions"):
        return "place_by_title"
    return None


def span_grounds(
    claim: Claim, found: Found, others: list[Found], subject: Subject
) -> tuple[Tie, Features] | None:
    """A range right after the subject's name, or under it: "Ada Lovelace (1815–1852)"."""
    start, end = range_ends(found, others)
    if start is None or claim.property not in TRAITS.starts | TRAITS.ends:
        return None
    is_life = claim.property in TRAITS.life
    if (is_life and not could_be_a_life(start, end)) or others[0] is not start:
        return None
    passage, line = found.passage, found.passage.line
    names = [mention for mention in subject.mentions(passage) if mention.end <= start.start]
    after = names[-1].end if names else 0
    cues = cues_outside(claim, found, None)
    if any(after <= cue.start < start.start and not cue.own for cue in cues):
        return None  # "(reigned 1837–1901)"
    ground: Features = {"life_span" if is_life else "span": 1}
    if line.block.kind == "heading" and subject.is_name_line(line):
        return Tie("name"), ground
    if names and _follows_name(start, names[-1]):
        return Tie("short_name" if names[-1].is_short else "name", names[-1]), ground
    is_bare = start.start == 0 or (
        start.start <= 2 and "," in passage.gap(start.start, start.start)
    )
    if is_bare and "©" not in passage.text and subject.lines_since_name(line) in (1, 2):
        return Tie("section"), ground
    return None


def _follows_name(start: Found, name: Mention) -> bool:
    """Whether a range comes next after a name, or in its bracket: "(Irish poet, 1865–1939)"."""
    passage = start.passage
    between = passage.gap(name.end, start.start)
    if passage.has("other_people", name.end, start.start):
        return False
    if between.lstrip(", ").startswith("(") and ")" not in between:
        return between.rstrip().endswith((",", "(", ";")) and between.count("(") == 1
    is_bare = not passage.plain_words(name.end, start.start)
    return (
        is_bare
        and start.start - name.end < 3
        and not passage.has("function_words", name.end, start.start)
    )


def name_grounds(claim: Claim, found: Found, subject: Subject, lines: Lines) -> Features | None:
    """A value that the page's own heading or title gives: a name, or the holder of an object."""
    passage, line = found.passage, found.passage.line
    words = passage.folded[found.start : found.end]
    if claim.property in TRAITS.holding and (line is lines.title or line.label == "og:site_name"):
        site = title_segments(passage.text)[-1 if line.thing else 1 :]
        is_site = any(
            len(folded_words(part)) <= len(words) + 1 and passage.text[slice(*found.span)] in part
            for part in site
        )
        collects = any(word in lines.folded for word in TRAITS.collection_words)
        return {"holder": 1} if is_site and collects else None
    if line.thing or not subject.is_name_line(line):
        return None
    name = folded_words(subject.label)
    text = passage.text.partition("(")[0]
    wholes = [passage.text, text, *title_segments(text), text.partition(", ")[0]]
    is_own = (
        (claim.property in TRAITS.naming and words in map(folded_words, wholes))
        or (claim.property == TRAITS.given_name and words[0] in name[:-1])
        or (claim.property == TRAITS.family_name and words == name[1:][-len(words) :])
    )
    return {"own_name": 1} if is_own else None
