"""How often each parameter agrees with each property, counted over one wiki."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from core.readers.infoboxes.boxes import fitting_kind
from core.readers.infoboxes.mapping import ANY
from core.readers.infoboxes.sightings import Seen, Sighting

Scope = tuple[str, str]  # a template and a kind of subject; either may be ANY
EVERYWHERE: Scope = (ANY, ANY)


@dataclass
class Tally:
    """Pages on which a parameter gave one of the item's values for a property, or only others."""

    agreeing: int = 0
    differing: int = 0
    alone: int = 0
    backwards: int = 0


@dataclass
class Counts:
    """Filled in two passes, since a difference is worth counting only where some page agrees."""

    language: str
    pages: Counter[Scope] = field(default_factory=Counter)
    holders: Counter[tuple[str, str]] = field(default_factory=Counter)  # by kind and property
    kinds: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    infoboxes: set[str] = field(default_factory=set)
    words: dict[str, str] = field(default_factory=dict)
    candidates: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    tallies: dict[Scope, dict[str, dict[str, Tally]]] = field(default_factory=dict)
    value_kinds: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    names: dict[str, Counter[tuple[str, str]]] = field(default_factory=lambda: defaultdict(Counter))
    # By parameter and property.
    dimensions: dict[tuple[str, str], Counter[str | None]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    qualifiers: dict[tuple[str, str], Counter[tuple[str, str, bool]]] = field(
        default_factory=lambda: defaultdict(Counter)
    )

    def note_agreements(self, box: Sighting) -> None:
        """The first pass."""
        self.kinds[box.template][box.kind] += 1
        if box.is_infobox:
            self.infoboxes.add(box.template)
        for property_id, kind in box.value_kinds:
            self.value_kinds[property_id][kind] += 1
        for seen in box.fields:
            for agreement in seen.agreements:
                pair = seen.key, agreement.property
                self.words[seen.key] = max(seen.words, self.words.get(seen.key, ""), key=len)
                self.candidates[seen.key].add(agreement.property)
                self.dimensions[pair][agreement.dimension] += 1
                self.qualifiers[pair].update(agreement.qualifiers)
                self.qualifiers[ANY, agreement.property].update(agreement.qualifiers)
                self.names[agreement.property].update(agreement.names)

    def tally(self, box: Sighting) -> None:
        """The second pass. A page counts once for a parameter, however many values it lists."""
        kind = fitting_kind(box.template, self.kinds[box.template], box.kind)
        if kind is None:
            return
        scopes = [(box.template, kind), (ANY, kind), EVERYWHERE]
        self.pages.update(scopes)
        self.holders.update((each, key) for each in (kind, ANY) for key in box.properties)
        by_key: dict[str, list[Seen]] = defaultdict(list)
        for seen in box.fields:
            if seen.key in self.candidates:
                by_key[seen.key].append(seen)
        for scope in scopes:
            for key, numbered in by_key.items():
                tallies = self.tallies.setdefault(scope, {}).setdefault(key, {})
                for property_id in self.candidates[key]:
                    _add(tallies.setdefault(property_id, Tally()), property_id, numbered, box)

    def of(self, scope: Scope, key: str) -> dict[str, Tally]:
        """A parameter's tally for each property."""
        return self.tallies.get(scope, {}).get(key, {})


def _add(tally: Tally, property_id: str, numbered: list[Seen], box: Sighting) -> None:
    agreements = [a for seen in numbered for a in seen.agreements if a.property == property_id]
    if agreements:
        tally.agreeing += 1
        tally.alone += any(agreement.alone for agreement in agreements)
    else:
        datatype = box.properties.get(property_id)
        tally.differing += any(datatype in seen.datatypes for seen in numbered)
        tally.backwards += any(property_id in seen.backwards for seen in numbered)
