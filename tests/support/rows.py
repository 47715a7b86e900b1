"""Runs the main line over a wikitext table whose description is given, not inferred."""

from core.documents import from_wikitext
from core.documents.titles import wikipedia_page
from core.readers.tables.description import Column, Constant, Description, Pattern
from core.readers.tables.linked import link_tables
from core.readers.tables.rows import apply_description
from core.suggestions.consistency import reconcile
from core.suggestions.model import Candidate, Drop, Vetted
from core.suggestions.vet import vet
from core.wikibase import EntityId, value_key
from core.wikibase.values import Time


def table(header, *rows, heading=None):
    lines = [f"== {heading} =="] * bool(heading) + ['{| class="wikitable"', f"! {header}"]
    for row in rows:
        style, _, cells = row.rpartition(" >> ")
        lines += [f"|- {style}", f"| {cells}"]
    return "\n".join([*lines, "|}"])


def pattern(subject, property_id, value, agreeing=20, **qualifiers):
    """A node is a column's number, or an item on the page."""

    def node(given):
        return Column(given) if isinstance(given, int) else Constant(EntityId(given), True)

    pairs = tuple((key, node(given)) for key, given in qualifiers.items())
    return Pattern(node(subject), property_id, node(value), pairs, 1.0, agreeing)


def read_rows(kb, wikitext, described, title="Examples", language="en"):
    """Returns the candidates, and the drops."""
    document = from_wikitext(wikitext, wikipedia_page(title, language))
    (linked,) = link_tables(document, kb)
    found = list(apply_description(linked, Description(patterns=(described,)), kb))
    return _of(Candidate, found), _of(Drop, found)


def vet_rows(kb, wikitext, described, title="Examples", language="en"):
    """Returns the statements that pass, as short text, and the reasons for the drops."""
    candidates, drops = read_rows(kb, wikitext, described, title, language)
    vetted = list(vet(candidates, kb, language))
    reconciled = list(reconcile(_of(Vetted, vetted)))
    kept = [written(entry.candidate) for entry in _of(Vetted, reconciled)]
    return kept, [drop.reason.value for drop in drops + _of(Drop, vetted + reconciled)]


def written(candidate):
    statement = candidate.statement
    snaks = (statement, *statement.qualifiers)
    return " ".join([candidate.item, *(f"{s.property} {_short(s.value)}" for s in snaks)])


def _short(value):
    return str(value.year) if isinstance(value, Time) else value_key(value)


def _of(kind, results):
    return [result for result in results if isinstance(result, kind)]
