"""How much of an editor's word on one table holds for another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.suggestions.mappings import ROLES, Basis, Confirmation, Likeness, Rule


class Authority(NamedTuple):
    """The confirmation that a table goes by."""

    confirmation: Confirmation
    table: Likeness

    @property
    def is_own(self) -> bool:
        return self.confirmation.table.id == self.table.id

    @property
    def basis(self) -> Basis:
        return "confirmed" if self.is_own else "inherited"

    def covers(self, rule: Rule) -> bool:
        """Whether the editor's word settles a rule, for it or against it.

        A named item belongs to one table. What a table says of its page depends on its headings:
        "Winners" and "Runners-up" may have one header.
        """
        if self.is_own:
            return True
        roles = ROLES if self.confirmation.table.section == self.table.section else ()
        return all(isinstance(end, int) or end in roles for end in rule.ends())

    def rules(self) -> list[Rule]:
        return list(filter(self.covers, self.confirmation.mapping.rules))

    def overrules(self, guess: Rule) -> bool:
        given = {(rule.subject, rule.value) for rule in self.rules()}
        return self.covers(guess) or (guess.subject, guess.value) in given


def authority(table: Likeness, family: Sequence[Confirmation]) -> Authority | None:
    """Its own confirmation, or that of its nearest siblings if they all say the same."""
    for confirmation in family:
        if confirmation.table.id == table.id:
            return Authority(confirmation, table)

    def nearness(confirmation: Confirmation) -> tuple[bool, bool]:
        return confirmation.table.section == table.section, confirmation.table.page == table.page

    siblings = [each for each in family if _is_sibling(each, table)]
    best = max(map(nearness, siblings), default=None)
    nearest = [each for each in siblings if nearness(each) == best]
    if nearest and all(each.mapping == nearest[0].mapping for each in nearest):
        return Authority(nearest[0], table)
    return None


def _is_sibling(confirmation: Confirmation, table: Likeness) -> bool:
    """Under other headings it must be on the same page, and its columns must hold the same."""
    other, mapping = confirmation.table, confirmation.mapping
    if other.section != table.section and other.page != table.page:
        return False
    used: Iterable[int | str] = [*mapping.types, *(e for r in mapping.rules for e in r.ends())]
    kinds = [(other.kinds[end], table.kinds[end]) for end in used if isinstance(end, int)]
    return all(theirs == ours or not (theirs and ours) for theirs, ours in kinds)
