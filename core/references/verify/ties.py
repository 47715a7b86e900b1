"""Is this value said of the subject? The answer is a feature, or None for "of something else"."""

from dataclasses import dataclass
from itertools import dropwhile

from core.references.verify.found import Found
from core.references.verify.lines import Line, Lines, Passage
from core.references.verify.subject import Subject, is_usual_heading
from core.references.verify.topic import Likeness
from core.references.verify.traits import TRAITS, own_wording
from core.text.language import entries, wording
from core.text.mentions import Mention

_TOPIC_TIES = {
    Likeness.SAME: "topic",
    Likeness.CLOSE: "close_topic",
    Likeness.WITHIN: "weak_topic",
    Likeness.RELATED: "related_topic",
}


@dataclass(frozen=True)
class Tie:
    """How a value is tied to the subject."""

    name: str
    anchor: Mention | None = None  # the subject's name or pronoun in the value's passage
    line: Line | None = None  # else the cell or heading that names it, if one is near


def sentence_tie(found: Found, subject: Subject, lines: Lines) -> Tie | None:
    """The subject's name in the value's own sentence, a pronoun for it, or its omission."""
    passage = found.passage
    names = [m for m in subject.mentions(passage) if m.end <= found.start or m.start >= found.end]
    before = [mention for mention in names if mention.start < found.start]
    pronouns = [
        Mention(index, index + 1)
        for index, markers in enumerate(passage.markers)
        if "pronouns" in markers and not found.start <= index < found.end
    ]
    nearer = [
        p for p in pronouns if p.start < found.start and (not before or p.start >= before[-1].end)
    ]
    said = {passage.folded[pronoun.start] for pronoun in nearer}
    if sum(bool(said & kind) for kind in own_wording(passage.language).gendered_pronouns) > 1:
        return None
    if before or len(nearer) > 1:  # in "She died at her home", the second pronoun adds nothing
        nearer = [p for p in nearer if not passage.has("locatives", p.start - 1, p.start)]
    opens = subject.opens(passage)
    if before:
        anchor = nearer[-1] if nearer and opens else before[-1]
        return Tie("short_name" if before[-1].is_short else "name", anchor)
    if names and not nearer:
        return Tie("short_name" if names[0].is_short else "name", names[0])
    if opens is False or passage.line.thing:
        return None
    spoken_of = subject.is_spoken_of(passage)
    around = field_tie(passage.line, subject, lines)
    if spoken_of is False or not (
        spoken_of or (around and around.name not in ("weak_topic", "related_topic"))
    ):
        return None
    if pronouns:
        return Tie("pronoun", nearer[-1] if nearer else pronouns[0])
    is_continued = passage is not passage.line.passages[0] and spoken_of
    return Tie("implied") if around or is_continued else None


def field_tie(line: Line, subject: Subject, lines: Lines) -> Tie | None:
    """The embedded object, row, section or page that a field belongs to, if it is the subject's."""
    if line.thing:
        alike = subject.owns(line.thing)
        return Tie(_TOPIC_TIES[alike]) if alike >= Likeness.CLOSE else None
    for cell in lines.row(line):
        if cell is not line and subject.likeness(cell.text) >= Likeness.CLOSE:
            return Tie("row", line=cell)
    headings = lines.headings(line)
    if not subject.topic and line.block.row is None:
        # "Ada Hill", and under it "Early life" or "Details".
        own = next(dropwhile(is_usual_heading, headings), None)
        is_own = own and subject.likeness(own.text) >= Likeness.CLOSE
        return Tie("section", line=own) if is_own else None
    if not subject.topic or _is_aside(line, headings, subject, lines):
        return None
    return Tie(_TOPIC_TIES[subject.topic])


def _is_aside(line: Line, headings: list[Line], subject: Subject, lines: Lines) -> bool:
    """Whether a line on the subject's page is in a part about other things."""
    if headings and subject.is_name_line(headings[0]):
        return False
    for heading in headings:
        if subject.is_name_line(heading):
            break
        if heading.block.hint != "h1" and _leads_elsewhere(heading.passages[0], subject.asked):
            return True
    label = lines.all[lines.label_index(line)]
    places = lines.labelled.get(line.label, [])
    is_repeated = line.block.row is None and len(places) > 1 and places[0] != label.index
    return is_repeated and lines.all[places[0]].block.heading != label.block.heading


def _leads_elsewhere(heading: Passage, property_id: str) -> bool:
    """As "See also", "Children" and "John Wood" do."""
    endings = own_wording(heading.language).aside_endings
    if heading.has("asides", 0, 2) or " ".join(heading.folded).endswith(endings):
        return True
    if property_id not in TRAITS.personal:
        return False
    if len(heading) <= 2 and heading.has("other_people"):
        return True
    is_name = any(run.start == 0 and 2 <= run.end <= 3 for run in heading.runs)
    is_usual = not set(heading.folded).isdisjoint(entries(wording(heading.language).section_words))
    return is_name and not is_usual and not heading.plain_words(0, len(heading))
