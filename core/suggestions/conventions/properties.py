"""Kinds of property, as `properties.toml` lists and explains them."""

from importlib.resources import files

import msgspec

START, END, POINT_IN_TIME = "P580", "P582", "P585"
DATES = frozenset({START, END, POINT_IN_TIME})


class Kinds(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    private: frozenset[str]
    family: frozenset[str]
    single: frozenset[str]
    places: frozenset[str]
    settled: frozenset[str]
    of_places: frozenset[str]
    classes: frozenset[str]
    measured: frozenset[str]
    lasting: frozenset[str]
    terms: frozenset[str]
    awards: frozenset[str]
    occasion_qualifiers: frozenset[str]


KINDS = msgspec.toml.decode(files(__package__).joinpath("properties.toml").read_bytes(), type=Kinds)
