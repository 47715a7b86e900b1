"""Whether a result with confidence p is right p of the time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

Judged = Sequence[tuple[float, bool]]  # each result's confidence, and whether it is right

THRESHOLDS = (0.3, 0.5, 0.7, 0.8, 0.85, 0.9, 0.95)
BINS = (0.3, 0.45, 0.6, 0.75, 0.85, 0.93, 1.01)
COLOURS = ("#0072b2", "#d55e00")
SIDE, MARGIN = 300, 50


def lowest_threshold(judged: Judged, precision: float) -> float | None:
    """The threshold with the most recall at a precision."""
    for threshold in sorted({confidence for confidence, _ in judged}):
        if fmean(right for confidence, right in judged if confidence >= threshold) >= precision:
            return threshold
    return None


def table(judged: Judged) -> str:
    lines = ["threshold  relations  right"]
    for threshold in THRESHOLDS:
        kept = [right for confidence, right in judged if confidence >= threshold]
        lines.append(f"{threshold:9.2f}  {len(kept):9}  {fmean(kept or [0]):.1%}")
    lines.append(f"95% are right from {lowest_threshold(judged, 0.95)}")
    return "\n".join([*lines, f"calibration error {error(judged):.3f}"])


def error(judged: Judged) -> float:
    """The mean gap between confidence and the share that is right, over tenths of confidence."""
    gaps: dict[int, float] = defaultdict(float)
    for confidence, right in judged:
        gaps[min(int(confidence * 10), 9)] += confidence - right
    return sum(map(abs, gaps.values())) / len(judged)


def _place(confidence: float, right: float) -> tuple[int, int]:
    return round(MARGIN + confidence * SIDE), round(20 + (1 - right) * SIDE)


def _curve(judged: Judged, colour: str) -> str:
    bins = ([pair for pair in judged if low <= pair[0] < high] for low, high in pairwise(BINS))
    points = [
        (*_place(*map(fmean, zip(*found, strict=True))), len(found)) for found in bins if found
    ]
    line = " ".join(f"{x},{y}" for x, y, _ in points)
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="{2 + n**0.5 / 3:.1f}"/>' for x, y, n in points)
    return f'<g fill="{colour}"><polyline points="{line}" fill="none" stroke="{colour}"/>{dots}</g>'


def _text(x: int, y: int, text: str, attributes: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{text}</text>'


def svg(curves: Mapping[str, Judged]) -> str:
    """A reliability diagram; a dot's size shows how many relations it stands for."""
    (left, bottom), (right, top) = _place(0, 0), _place(1, 1)
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="380" height="365" '
        'font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>',
        f'<path d="M{left},{top}V{bottom}H{right}" fill="none" stroke="black"/>',
        f'<path d="M{left},{bottom}L{right},{top}" stroke="gray" stroke-dasharray="4"/>',
        _text(left + SIDE // 2, bottom + 36, "Confidence"),
        _text(-170, 14, "Share that is right", 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    for tick in (0, 0.2, 0.4, 0.6, 0.8, 1):
        x, y = _place(tick, tick)
        parts += [_text(x, bottom + 16, str(tick)), _text(left - 15, y + 4, str(tick))]
    for line, ((name, judged), colour) in enumerate(zip(curves.items(), COLOURS, strict=True)):
        legend = _text(left + 12, top + 14 + 16 * line, name, f'fill="{colour}"')
        parts += [_curve(judged, colour), legend]
    return "\n".join([*parts, "</svg>\n"])
