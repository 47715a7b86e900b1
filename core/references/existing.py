"""Sources for the statements that an item has."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from core.documents.model import Page
from core.kb import KnowledgeBase
from core.references.citing import SourceCiter, with_sighting
from core.references.search import Search, deciding
from core.suggestions.assemble import assemble
from core.suggestions.model import (
    Candidate,
    Drop,
    Evidence,
    Findings,
    Outcome,
    Reason,
    Refusal,
    Vetted,
    sift,
)
from core.suggestions.outcome import Match, compare
from core.suggestions.privacy import is_private
from core.suggestions.vet import named_ids
from core.wikibase import Entity, NoValue, SomeValue, Statement

READER = "cite"
_CHECKABLE = {"wikibase-item", "time", "quantity", "globe-coordinate", "string", "monolingualtext"}
_WIKI_HOUSEKEEPING = {"P373", "P910", "P935", "P1151", "P1424", "P1472", "P1612", "P5008", "P6104"}
_NOT_FOUND = Refusal(Reason.UNSURE, "no page was found that states it")


def checkable(item: Entity, kb: KnowledgeBase, properties: Collection[str] = ()) -> list[Statement]:
    """The statements that a page could show. Private details of the living are left alone."""
    statements = [
        statement
        for group in item.statements.values()
        for statement in group
        if statement.datatype in _CHECKABLE
        and statement.property not in _WIKI_HOUSEKEEPING
        and (not properties or statement.property in properties)
        and statement.rank != "deprecated"
        and not isinstance(statement.value, SomeValue | NoValue)
    ]
    kb.entities(statement.property for statement in statements)  # in one batch
    return [statement for statement in statements if not is_private(kb, item, statement)]


def unsourced(item: Entity, kb: KnowledgeBase, properties: Collection[str] = ()) -> list[Statement]:
    """Those of `checkable` that have no reference, or only one to a wiki."""
    return [
        statement
        for statement in checkable(item, kb, properties)
        # Of two that look alike, a suggestion would be matched with the other.
        if not statement.is_sourced() and compare(item, statement) == _adding_to(statement)
    ]


def find_references(
    item: Entity, statements: Sequence[Statement], citer: SourceCiter, language: str
) -> Findings:
    """Look in the item's articles and behind its identifiers; what is not supported is a drop."""
    citer.kb.entities(key for each in statements for key in named_ids(item.id, each))
    evidence = Evidence(READER, item.id)
    vetted = [
        Vetted(Candidate(item.id, _bare(statement), evidence, 0), *_adding_to(statement), True)
        for statement in statements
    ]
    facts = citer.facts(vetted)
    Search(list(filter(None, facts)), citer.kb, citer.library).run()
    results = [
        with_sighting((entry, ()), sighting, citer.library.tiers)
        if fact and (sighting := deciding(fact.sightings))
        else entry.candidate.dropped(_NOT_FOUND)
        for entry, fact in zip(vetted, facts, strict=True)
    ]
    drops: list[Drop] = []
    suggestions = sift(assemble(sift(results, drops), citer.kb, language), drops)
    return Findings(Page(item.id, language), (READER,), tuple(suggestions), tuple(drops))


def _adding_to(statement: Statement) -> Match:
    return Match(Outcome.REFERENCE, statement)


def _bare(statement: Statement) -> Statement:
    return replace(statement, references=(), rank="normal", id=None, hash=None)
