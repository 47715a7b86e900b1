"""The recommenders: how the items of a corpus are connected, and how much each way tells.

None is written by hand. Every property that the items use is one, weighed by how rare it is.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from core.related.arrays import Weights, rarity, strongest, table
from core.related.facts import RULES, Fact


class Way(StrEnum):
    """How two items are connected."""

    STATEMENT = "statement"  # entity-driven: one is a value of the other
    SAME_ITEM = "same-item"
    SHARED_VALUE = "shared-value"  # property-driven, as is the next
    SHARED_PROPERTY = "shared-property"


# SAME_ITEM must outweigh the shared ways, since an item shares everything with itself.
_WEIGHTS = {Way.STATEMENT: 1, Way.SAME_ITEM: 0.7, Way.SHARED_VALUE: 0.6, Way.SHARED_PROPERTY: 0.25}
_COMMONPLACE = 0.3
_MOST_HOLDERS = 1000  # a trait of more items tells little, and is slow to follow
_RARE_PROPERTY = 0.02  # of the items; having a commoner one is not worth a remark

_Trait = tuple[str, str | None]  # a property with one value, or with any


class Connection(NamedTuple):
    """Why a reader of `source` may want `target`. It has a fact of each, one, or none."""

    strength: float
    way: Way
    source: str
    target: str
    facts: tuple[Fact, ...] = ()


class Graph:
    """Connections among some items. Vectors of weights follow the order of `facts`."""

    def __init__(self, facts: Mapping[str, Sequence[Fact]]) -> None:
        self.numbers = {item: number for number, item in enumerate(facts)}
        self._traits = {item: _by_trait(own) for item, own in facts.items()}
        self._holders = Counter(trait for own in self._traits.values() for trait in own)
        self._shared = {t: weight for t in self._holders if (weight := self._shared_weight(t))}
        self._links = self._link_items()
        columns = {trait: number for number, trait in enumerate(self._shared)}
        held = [
            {columns[trait]: self._shared[trait] for trait in own if trait in columns}
            for own in self._traits.values()
        ]
        linked = [
            {self.numbers[other]: link.strength for other, link in own.items()}
            for own in self._links.values()
        ]
        self._to_traits = table(held, len(columns))
        self._to_holders = self._to_traits.sign().T.tocsr()
        self._to_linked = table(linked, len(facts))

    def spread(self, weights: Weights) -> Weights:
        """For every item, its strongest connection with one of the weighted items."""
        sharing = strongest(strongest(weights, self._to_traits), self._to_holders)
        return np.maximum(strongest(weights, self._to_linked), sharing)

    def connection(self, source: str, target: str) -> Connection | None:
        """The strongest one between two of the items."""
        return max(self._connections(source, target), default=None)

    def _connections(self, source: str, target: str) -> Iterator[Connection]:
        if link := self._links[source].get(target):
            yield link
        ours, theirs = self._traits[source], self._traits[target]
        for trait in ours.keys() & theirs.keys():
            if weight := self._shared.get(trait):
                way = Way.SHARED_VALUE if trait[1] else Way.SHARED_PROPERTY
                yield Connection(weight, way, source, target, (ours[trait], theirs[trait]))

    def _link_items(self) -> dict[str, dict[str, Connection]]:
        same = _WEIGHTS[Way.SAME_ITEM]
        links = {item: {item: Connection(same, Way.SAME_ITEM, item, item)} for item in self._traits}
        for item, own in self._traits.items():
            for (property_id, value), fact in own.items():
                if value is None or value not in links:
                    continue
                parties = self._holders[property_id, value] + 1
                weight = self._weight(Way.STATEMENT, property_id, parties)
                for source, target in ((item, value), (value, item)):
                    link = Connection(weight, Way.STATEMENT, source, target, (fact,))
                    links[source][target] = max(link, links[source].get(target, link))
        return links

    def _shared_weight(self, trait: _Trait) -> float:
        (property_id, value), holders = trait, self._holders[trait]
        if not 2 <= holders <= _MOST_HOLDERS:
            return 0
        if value:
            return self._weight(Way.SHARED_VALUE, property_id, holders)
        is_rare = holders <= _RARE_PROPERTY * len(self.numbers)
        return self._weight(Way.SHARED_PROPERTY, property_id, holders) if is_rare else 0

    def _weight(self, way: Way, property_id: str, parties: int) -> float:
        interest = _COMMONPLACE if property_id in RULES.commonplace else 1
        return _WEIGHTS[way] * interest * rarity(parties, len(self.numbers))


def _by_trait(facts: Sequence[Fact]) -> dict[_Trait, Fact]:
    return {(fact.property, value): fact for fact in facts for value in (fact.value, None)}
