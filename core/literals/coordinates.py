"""Positions on Earth."""

import re
from functools import cache

import regex

from core.literals.language import any_rule, compile_rule, language_rules, tidy
from core.wikibase import Coordinate

_MAX_LENGTH = 200
_DEGREE_SIGN = re.compile("[°º度]")
# Without degree signs, only several decimals tell a position from a list of two numbers.
_DECIMAL_PAIR = re.compile(r"([-+−]?\d\d?\.\d{3,15}) ?[;,] ?([-+−]?\d{1,3}\.\d{3,15})")
_NUMBER = r"\d{1,3}(?:[.,]\d{1,15})?"


def parse_coordinate(text: str, language: str) -> Coordinate | None:
    """The position that the whole text is, as precise as its digits."""
    if len(text) > _MAX_LENGTH:
        return None
    if not _DEGREE_SIGN.search(text):
        pair = _DECIMAL_PAIR.fullmatch(text.strip())
        return _signed_position(*map(tidy, pair.groups())) if pair else None
    # The coord template repeats a position in other notations, after slashes.
    match = _pattern(language).fullmatch(tidy(text).partition(" / ")[0])
    if not match:
        return None
    return _position(
        _angle(match.captures("latitude"), negative=bool(match["south"])),
        _angle(match.captures("longitude"), negative=bool(match["west"])),
    )


@cache
def _pattern(language: str) -> regex.Pattern[str]:
    rules = language_rules(language)

    def axis(name: str, positive: str, negative: str) -> str:
        part = f"(?P<{name}>{_NUMBER})"
        angle = rf"""{part} [°º度](?: {part} ['分](?: {part} (?:["秒]|''))?)?"""
        return f"(?:{angle} (?:{positive}|{negative})|(?:{positive}|{negative}) {angle})"

    latitude = axis("latitude", any_rule(rules.north), f"(?P<south>{any_rule(rules.south)})")
    longitude = axis("longitude", any_rule(rules.east), f"(?P<west>{any_rule(rules.west)})")
    return compile_rule(f"{latitude}[,;]? {longitude}")


def _signed_position(latitude: str, longitude: str) -> Coordinate | None:
    return _position(
        _angle([latitude.lstrip("+-")], negative=latitude.startswith("-")),
        _angle([longitude.lstrip("+-")], negative=longitude.startswith("-")),
    )


def _angle(parts: list[str], negative: bool) -> tuple[float, float] | None:
    """Degrees and their precision, from degrees, minutes and seconds."""
    numbers = [float(part.replace(",", ".")) for part in parts]
    if any(number >= 60 for number in numbers[1:]) or not all(map(str.isdigit, parts[:-1])):
        return None
    degrees = sum(number / 60**place for place, number in enumerate(numbers))
    decimals = len(parts[-1].replace(",", ".").partition(".")[2])
    return -degrees if negative else degrees, 1 / (10**decimals * 60 ** (len(parts) - 1))


def _position(
    latitude: tuple[float, float] | None, longitude: tuple[float, float] | None
) -> Coordinate | None:
    if not latitude or not longitude or abs(latitude[0]) > 90 or abs(longitude[0]) > 180:
        return None
    # Writers drop trailing zeros, so the finer of the two is the precision of both.
    return Coordinate(latitude[0], longitude[0], min(latitude[1], longitude[1]))
