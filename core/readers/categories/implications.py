"""What was learned about each wiki's categories, and the file that holds it."""

from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from core.errors import InputError


class Support(Struct, frozen=True, array_like=True):
    """How many of the members that have a property agree, and how far that can be trusted."""

    confidence: float
    agreeing: int
    known: int


Meanings = dict[str, dict[str, Support]]  # by property, then by an item's id or a year


class Implications(Struct, frozen=True, forbid_unknown_fields=True):
    """One wiki's."""

    patterns: dict[str, dict[str, Support]] = {}  # by pattern, then by property
    categories: dict[str, Meanings] = {}
    superclasses: dict[str, dict[str, Support]] = {}  # by item, then by the missing parent


def write_implications(path: Path, wikis: dict[str, Implications]) -> None:
    """Replace the file once the new one is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    draft.write_bytes(msgspec.json.encode(wikis) + b"\n")
    draft.replace(path)


def read_implications(path: Path) -> dict[str, Implications]:
    """By site. The file is decoded again only if it has changed."""
    return _decoded(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _decoded(path: Path, _modified: int) -> dict[str, Implications]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, Implications])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not a file from `learn-categories`: {error}") from error
