"""Properties proposed by their names, and whether a node can hold a property's values."""

from functools import lru_cache

from core.readers.tables.profiles import NUMBERS, TIMES, Profile
from core.readers.tables.statistics import Shares, statistics
from core.readers.tables.words import key, phrases

_TEXTUAL = ("string", "monolingualtext", "external-id")


def named_exactly(text: str) -> Shares:
    """The properties that have this label or alias."""
    return statistics().property_names.get(key(text), {})


@lru_cache(maxsize=1 << 12)
def named_in(text: str) -> Shares:
    """The properties named by a part of a text; one word counts less than several."""
    found: Shares = {}
    for part in phrases(text):
        length = 1 if " " in part else 0.7
        for property_id, weight in statistics().property_names.get(part, {}).items():
            found[property_id] = max(weight * length, found.get(property_id, 0))
    return found


def can_hold(profile: Profile, property_id: str) -> bool:
    """Whether the node's values may be of the property's datatype."""
    use = statistics().properties.get(property_id)
    match use.datatype if use else None:
        case "wikibase-item":
            return profile.holds_items or profile.look == "code"
        case "time":
            return profile.look in TIMES or profile.look in ("measure", "figure")
        case "quantity":
            return profile.look in NUMBERS or profile.look in ("score", "code")
        case "globe-coordinate":
            return profile.look == "coordinate"
        case "url":
            return profile.look in ("url", "text", "figure") and profile.role == "column"
        case datatype:
            return datatype in _TEXTUAL and profile.role == "column"


def value_features(profile: Profile, property_id: str) -> Shares:
    """How well a node's header and values suit a property."""
    features = {
        "name exact": named_exactly(profile.name).get(property_id, 0),
        "name part": named_in(profile.name).get(property_id, 0),
    }
    if use := statistics().properties.get(property_id):
        features[f"datatype {use.datatype}"] = 1
        features["uses as statement"] = use.statements
        features["uses as qualifier"] = use.qualifiers
        if profile.unit and use.units:
            features["range unit"] = 1 if profile.unit in use.units else -1
        if profile.magnitude is not None and use.magnitude:
            mean, deviation = use.magnitude
            features["range distance"] = abs(profile.magnitude - mean) / (deviation + 0.2) - 2
    return features
