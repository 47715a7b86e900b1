"""The contents of `properties.toml`."""

import tomllib
from importlib.resources import files

import msgspec


class Traits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Groups of properties. The file explains each."""

    single: frozenset[str]
    starts: frozenset[str]
    ends: frozenset[str]
    life: frozenset[str]
    personal: frozenset[str]
    dating: frozenset[str]
    describing: frozenset[str]
    places: frozenset[str]
    locating: frozenset[str]
    holding: frozenset[str]
    collection_words: tuple[str, ...]
    naming: frozenset[str]
    given_name: str
    family_name: str
    numbering: frozenset[str]
    by_unit: frozenset[str]
    countries: frozenset[str]
    circa: tuple[str, str]
    dimensions: tuple[str, ...]
    editorial: frozenset[str]
    schema_types: dict[str, str]
    addresses: dict[str, str]


FOLDER = files("core.references.verify")
TRAITS = msgspec.convert(tomllib.loads((FOLDER / "properties.toml").read_text("utf-8")), Traits)
