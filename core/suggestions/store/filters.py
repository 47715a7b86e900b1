"""Which suggestions a user wants, as SQL."""

from collections.abc import Collection
from dataclasses import dataclass

from core.suggestions.model import Outcome, State
from core.suggestions.store.names import TIER_SIZE, Tier, doubt, group_tag, tag, tier_sql

Sql = tuple[str, list[object]]


@dataclass(frozen=True)
class Filters:
    """A suggestion must meet every field; an empty collection allows anything."""

    items: Collection[str] = ()
    properties: Collection[str] = ()
    outcomes: Collection[Outcome] = ()
    states: Collection[State] = ()
    pages: Collection[str] = ()
    readers: Collection[str] = ()
    runs: Collection[int] = ()
    min_confidence: float = 0.0
    sourced_only: bool = False  # with an outside source
    checked_only: bool = False  # with one in which the fact was found
    sources: Collection[str] = ()  # hosts, works or wikis
    groups: Collection[tuple[str, str]] = ()  # a page, and a table or parameter of it
    lots: Collection[str] = ()  # see `lot_tag`

    @property
    def tiers(self) -> list[Tier]:
        if self.checked_only:
            return [Tier.CHECKED]
        return [Tier.CHECKED, Tier.UNCHECKED] if self.sourced_only else list(Tier)

    def tags(self) -> list[list[str]]:
        """A suggestion must have a tag from each list."""
        facets: dict[str, Collection[object]] = {
            "property": self.properties,
            "outcome": self.outcomes,
            "page": self.pages,
            "reader": self.readers,
            "run": self.runs,
            "source": self.sources,
            "lot": self.lots,
        }
        choices = [[tag(facet, value) for value in facets[facet]] for facet in facets]
        choices.append([group_tag(*group) for group in self.groups])
        return [names for names in choices if names]

    def sql(self) -> Sql:
        """A condition on the table `suggestions`, called `s`, with its parameters."""
        conditions: list[Sql] = [
            (f"{tier_sql('s.rank')} <= ?", [max(self.tiers)]),
            (f"s.rank % {TIER_SIZE} <= ?", [doubt(self.min_confidence)]),
        ]
        for column, values in (("item", self.items), ("s.state", self.states)):
            if values:
                conditions.append((f"{column} IN ({marks(values)})", list(values)))
        return all_of([*conditions, *map(has_tag, self.tags())])


def has_tag(names: list[str]) -> Sql:
    """That `s`, a suggestion or a posting, is listed under one of these tags."""
    ids = f"SELECT id FROM tags WHERE name IN ({marks(names)})"
    posted = f"tag {'=' if len(names) == 1 else 'IN'} ({ids})"
    same = "state = s.state AND rank = s.rank AND key = s.key"
    return f"EXISTS (SELECT 1 FROM postings WHERE {posted} AND {same})", list(names)


def all_of(conditions: list[Sql]) -> Sql:
    parameters = [parameter for _, some in conditions for parameter in some]
    return " AND ".join(condition for condition, _ in conditions), parameters


def marks(values: Collection[object]) -> str:
    """A placeholder for each value."""
    return ", ".join("?" * len(values))
