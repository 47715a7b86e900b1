"""Templates that work a value out: each gives wikitext, or None if it cannot be sure."""

import re
from collections.abc import Callable, Mapping, Sequence

from core.documents.vocabulary import vocabulary
from core.literals import describe_value
from core.literals.language import language_rules
from core.wikibase.values import Time

Arguments = Mapping[str, str]

_NUMBER = re.compile(r"([-+−]?\d{1,20}(?:,\d{3}){0,6})(?:\.(\d+))?")
_THOUSANDS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
_SMALL_NUMBER = re.compile(r"[0-9]{1,2}")
_YEAR = re.compile(r"[0-9]{3,4}")
_RANGE_WORDS = {"-", "–", "to", "and", "or", "by", "x", "×", "to(-)", "and(-)", "+/-"}
_SECOND_UNIT = {"ft": "in", "st": "lb", "lb": "oz", "mi": "ch"}
_ANGLE = r"(\d+(?:\.\d+)?)(?:\|(\d+(?:\.\d+)?))?(?:\|(\d+(?:\.\d+)?))?\|+"
_WITH_HEMISPHERES = re.compile(rf"{_ANGLE}([NS])\|{_ANGLE}([EWO])(?:\||$)")
_SIGNED = re.compile(r"([-−]?)(\d+(?:\.\d+)?)\|([-−]?)(\d+(?:\.\d+)?)(?:\|(?![\d.]|[NSEW]\b)|$)")


def positional(arguments: Arguments) -> list[str]:
    """The numbered arguments, from 1 up to the first that is absent."""
    values: list[str] = []
    while (key := str(len(values) + 1)) in arguments:
        values.append(arguments[key])
    return values


def number(text: str, language: str) -> str:
    """A number written the way templates take it, as the page's language writes it."""
    match = _NUMBER.fullmatch(text)
    rules = language_rules(language)
    # `1,234` is already written out, and in some languages is a fraction.
    if not match or not rules.groups or ("," in text and not match[2]):
        return text
    # Grouped, 1990 of something is not taken for a year.
    whole = _THOUSANDS.sub(rules.groups[0], match[1].replace(",", ""))
    return whole + (rules.decimal + match[2] if match[2] else "")


def _date(arguments: Arguments, language: str) -> str | None:
    """Year, month and day in either order, or a date already written out."""
    parts = [*positional(arguments), "", "", ""][:3]
    if arguments.get("bc") or not any(parts):
        return None
    if _YEAR.fullmatch(parts[0]):
        return _write_date(parts, language)
    if _YEAR.fullmatch(parts[2]):
        return _write_date(parts[::-1], language)
    if _YEAR.fullmatch(parts[1]):
        return f"{parts[0]} {parts[1]}" if not parts[0].isdecimal() else None
    return None if _SMALL_NUMBER.fullmatch(parts[0]) else parts[0] or None


def _write_date(parts: Sequence[str], language: str) -> str | None:
    year, month, day = parts
    if not month:
        return year
    if not _SMALL_NUMBER.fullmatch(month):
        return None if month.isdecimal() else f"{day} {month} {year}".strip()
    if not 1 <= int(month) <= 12:
        return year if int(month) == 0 else None
    if day.strip("0"):
        return f"{year:0>4}-{month:0>2}-{day:0>2}" if _SMALL_NUMBER.fullmatch(day) else None
    return describe_value(Time.of(int(year), int(month)), {}, language)


def _dates_and_places(arguments: Arguments, language: str) -> str | None:
    """Year, month, day and place, for each of several releases."""
    values = positional(arguments)
    lines = []
    for start in range(0, len(values), 4):
        *parts, place = [*values[start : start + 4], "", "", ""][:4]
        date = _write_date(parts, language) if _YEAR.fullmatch(parts[0]) else None
        if date is None:
            return None
        note = arguments.get(f"ref{start // 4 + 1}", "")
        lines.append(f"{date} ({place}){note}" if place else date + note)
    return "<br>".join(lines) or None


def _measurement(arguments: Arguments, language: str) -> str | None:
    """The value as its author gave it, without the conversion, which is rounded."""
    values, units = positional(arguments), vocabulary(language).units
    if len(values) < 2:
        return None
    words = [number(values.pop(0), language)]
    while len(values) > 2 and values[0] in _RANGE_WORDS:
        words += [values.pop(0).removesuffix("(-)"), number(values.pop(0), language)]
    unit, *rest = values
    words.append(units.get(unit, unit))
    if len(rest) > 1 and rest[1] == _SECOND_UNIT.get(unit):
        words += rest[:2]
    return " ".join(words)


def _coordinate(arguments: Arguments, language: str) -> str | None:
    if arguments.get("display") in ("title", "t"):
        return ""
    written = "|".join(positional(arguments)).replace("/", "|")
    if "globe:" in written and "globe:earth" not in written.lower():
        return None
    if match := _WITH_HEMISPHERES.match(written):
        parts = match.groups()
        return f"{_angle(parts[:3])}{parts[3]} {_angle(parts[4:7])}{parts[7].replace('O', 'W')}"
    if match := _SIGNED.match(written):
        return f"{match[2]}°{'S' if match[1] else 'N'} {match[4]}°{'W' if match[3] else 'E'}"
    return None


def _angle(parts: Sequence[str | None]) -> str:
    return "".join(part + mark for part, mark in zip(parts, "°′″", strict=True) if part)


FUNCTIONS: dict[str, Callable[[Arguments, str], str | None]] = {
    "date": _date,
    "dates_and_places": _dates_and_places,
    "measurement": _measurement,
    "coordinate": _coordinate,
}
