"""The shortest stretch of a page that shows a reading."""

from core.documents.model import Span
from core.references.verify.found import Found
from core.references.verify.lines import Line, Lines
from core.references.verify.readings import Reading
from core.text.language import wording

_LONGEST_QUOTE = 400
_LONGEST_SENTENCE = 200  # a longer one is cut after the last thing that it is quoted for

_Place = tuple[int, int]  # line and offset


def quote(reading: Reading, lines: Lines) -> tuple[str, tuple[Span, ...]]:
    """The passage, verbatim with a newline between lines, and the spans of the values in it."""
    found = reading.found
    passage, line = found.passage, found.passage.line
    start, end = (line.index, passage.offset), (line.index, passage.offset + len(passage.text))
    shown = [found, *reading.qualifiers]
    if len(passage.text) > _LONGEST_SENTENCE:
        start, end = _clipped(reading, shown)
    for other in _context(reading, lines):
        wider = min(start, (other.index, 0)), max(end, (other.index, len(other.text)))
        is_close = wider[1][0] - wider[0][0] < _LONGEST_QUOTE
        if is_close and len(_between(*wider, lines)) <= _LONGEST_QUOTE:
            start, end = wider
    marks = []
    for each in shown:
        place = (each.passage.line.index, each.passage.offset + each.span[0])
        if start <= place < end:
            offset = len(_between(start, place, lines))
            marks.append((offset, offset + each.span[1] - each.span[0]))
    return _between(start, end, lines), tuple(sorted(marks))


def _clipped(reading: Reading, shown: list[Found]) -> tuple[_Place, _Place]:
    passage = reading.found.passage
    spans = [each.span for each in shown if each.passage is passage]
    if anchor := reading.tie.anchor:
        spans.append(passage.span(anchor.start, anchor.end))
    if reading.features.get("cue_after") or wording(passage.language).cue_follows_value:
        spans.append((spans[0][0], len(passage.text)))
    first = min(spans)[0] if anchor and anchor.start < reading.found.start else 0
    last = max(end for _, end in spans)
    last += passage.text.startswith(")", last)
    return (passage.line.index, passage.offset + first), (passage.line.index, passage.offset + last)


def _context(reading: Reading, lines: Lines) -> list[Line]:
    """The lines beside the value's that a reader needs: its label, and the subject's cell."""
    line = reading.found.passage.line
    if line.index >= lines.title.index:
        return []
    needed = [each.passage.line for each in reading.qualifiers if each.passage.line is not line]
    if reading.tie.line and reading.tie.line.block.row is not None:
        needed.append(reading.tie.line)
    if is_labelled(reading) and line.block.row is None:
        needed.append(lines.all[lines.label_index(line)])
    return [each for each in needed if each.block.row == line.block.row]


def is_labelled(reading: Reading) -> bool:
    """Whether it is a label that shows the relation."""
    return any(name.endswith("label") for name in reading.features)


def _between(start: _Place, end: _Place, lines: Lines) -> str:
    texts = [line.text for line in lines.all[start[0] : end[0] + 1]]
    texts[-1] = texts[-1][: end[1]]
    return "\n".join(texts)[start[1] :]
