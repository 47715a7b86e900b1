"""The patterns that a table's rows are made by, and the outline that shows them to an editor."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest

from msgspec.structs import replace

from core.documents.model import Row, Table
from core.kb import KnowledgeBase
from core.literals import describe_value
from core.readers.tables.confirmed.inheritance import Authority
from core.readers.tables.confirmed.rules import constants, to_pattern, to_rule
from core.readers.tables.description import Description, Pattern
from core.readers.tables.linked import LinkedTable
from core.readers.tables.rows import context, doubt_column
from core.suggestions.mappings import Outline, Proposal, Rule
from core.suggestions.provenance import spot_url
from core.wikibase import EntityId

# Chosen, not measured: a row may still link the wrong thing. `learn` corrects them from decisions.
CONFIRMED, INHERITED = 0.95, 0.9
_SAMPLES = 4


@dataclass(frozen=True)
class Plan:
    """A table with the reader's description, and the editor's word that goes before it."""

    table: LinkedTable
    description: Description
    authority: Authority | None

    @property
    def types(self) -> dict[int, str]:
        return self.authority.confirmation.mapping.types if self.authority else {}

    def guessed(self) -> Description:
        """The patterns that no editor has spoken on."""
        patterns = (pattern for pattern, rule in self._guesses() if not self._is_overruled(rule))
        return replace(self.description, patterns=tuple(patterns))

    def confirmed(self) -> dict[Rule, Pattern]:
        """The editor's rules that this table has the ends for."""
        if not self.authority:
            return {}
        floor = CONFIRMED if self.authority.is_own else INHERITED
        guesses = {rule: pattern for pattern, rule in self._guesses()}
        confirmed = {}
        for rule in self.authority.rules():
            if pattern := to_pattern(self.table, rule):
                guess = guesses.get(rule, pattern)
                support = {"agreeing": guess.agreeing, "differing": guess.differing}
                confirmed[rule] = replace(
                    pattern, confidence=max(floor, guess.confidence), **support
                )
        return confirmed

    def outline(self, kb: KnowledgeBase, min_confidence: float) -> Outline:
        table, source = self.table.table, self.authority and self.authority.confirmation
        proposals = tuple(self._proposals(kb, min_confidence))
        named = [end for each in proposals for end in each.rule.ends() if isinstance(end, str)]
        ends = tuple(dict.fromkeys([*constants(self.table), *named]))
        return Outline(
            url=spot_url(self.table.page, table.anchor),
            headings=(*table.headings, *([table.caption.text] if table.caption else [])),
            header=context.shown(table.header),
            samples=tuple(context.shown(row.cells) for row in _samples(table)),
            rows=len(table.rows),
            constants=ends,
            labels=self._labels(proposals, ends, kb),
            proposals=proposals,
            types=self.description.types,
            confirmed_types=self.types,
            author=source.user if source else None,
            author_page=source.table.page if source else None,
        )

    def _guesses(self) -> list[tuple[Pattern, Rule | None]]:
        return [(pattern, to_rule(self.table, pattern)) for pattern in self.description.patterns]

    def _is_overruled(self, rule: Rule | None) -> bool:
        if not self.authority:
            return False
        return self.authority.overrules(rule) if rule else self.authority.is_own

    def _proposals(self, kb: KnowledgeBase, min_confidence: float) -> Iterator[Proposal]:
        confirmed = self.confirmed()
        guesses = {rule: pattern for pattern, rule in self._guesses() if rule}
        for rule, guess in guesses.items():
            is_settled = rule in confirmed or self._is_overruled(rule)
            doubt = None if is_settled else doubt_column(self.table, guess, kb, min_confidence)
            in_use = rule in confirmed if is_settled else not doubt
            support = (guess.confidence, guess.agreeing, guess.differing)
            yield Proposal(rule, in_use, doubt.detail if doubt else None, *support)
        yield from (Proposal(rule, True) for rule in confirmed if rule not in guesses)

    def _labels(
        self, proposals: tuple[Proposal, ...], ends: tuple[str, ...], kb: KnowledgeBase
    ) -> dict[str, str]:
        around = {name: node.value for name, node in constants(self.table).items()}
        values = {e: around.get(e, EntityId(e)) for e in ends if e in around or e != "year"}
        ids = [key for proposal in proposals for key in proposal.rule.properties()]
        ids += [*self.description.types.values(), *self.types.values()]
        ids += [value.id for value in values.values() if isinstance(value, EntityId)]
        language = self.table.page.language
        labels = kb.labels(ids, language)
        return labels | {end: describe_value(values[end], labels, language) for end in values}


def _samples(table: Table) -> list[Row]:
    """The first of the rows that fill the most columns."""

    def gaps(row: Row) -> int:
        return sum(c.spans_columns or not any(map(str.isalnum, c.text)) for c in row.cells)

    return nsmallest(_SAMPLES, table.rows, key=gaps)
