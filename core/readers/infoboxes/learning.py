"""From the infoboxes of a wiki and the items of their pages to a mapping."""

from collections import Counter
from collections.abc import Iterable
from tempfile import TemporaryFile

import msgspec

from core.kb import KnowledgeBase
from core.readers.infoboxes.counts import EVERYWHERE, Counts, Scope, Tally
from core.readers.infoboxes.mapping import ANY, Mapping, Meaning, Usage, Values
from core.readers.infoboxes.scoring import READ_RIGHTLY, features, probability
from core.readers.infoboxes.sightings import Sighting

_WORTH_KEEPING = 0.4
_MIN_PAGES = 2
_MIN_KIND_SHARE, _MIN_UNKNOWN_SHARE = 0.08, 0.2
_MIN_QUALIFIER_RATE = 0.75
_MIN_NAME_SHARE = 0.95


def count(boxes: Iterable[Sighting]) -> dict[str, Counts]:
    """The counts for each wiki. Between the two passes the sightings wait on disk."""
    wikis: dict[str, Counts] = {}
    with TemporaryFile() as spool:
        for box in boxes:
            wikis.setdefault(box.site, Counts(box.language)).note_agreements(box)
            spool.write(msgspec.json.encode(box) + b"\n")
        spool.seek(0)
        for box in map(msgspec.json.Decoder(Sighting).decode, spool):
            wikis[box.site].tally(box)
    return wikis


def learn(counts: Counts, kb: KnowledgeBase, weights: dict[str, float]) -> Mapping:
    """Each parameter's likeliest property, by template and pooled over templates."""
    templates: dict[str, dict[str, Usage]] = {}
    for scope in sorted(counts.tallies.keys() - {EVERYWHERE, (ANY, "")}):  # ANY comes first
        template, kind = scope
        pooled = templates.get(ANY, {}).get(kind, Usage(0, {})).parameters
        meanings = {key: _meaning(counts, scope, key, kb, weights) for key in counts.tallies[scope]}
        kept = {
            key: meaning
            for key, meaning in sorted(meanings.items())
            # A doubtful one is kept where it holds back what the pool would say.
            if meaning and (meaning.confidence >= _WORTH_KEEPING or key in pooled)
        }
        agreeing = sum(meaning.agreeing for meaning in kept.values())
        if template == ANY or template in counts.infoboxes or agreeing >= _MIN_PAGES:
            templates.setdefault(template, {})[kind] = Usage(counts.pages[scope], kept)
    usages = (usage for kinds in templates.values() for usage in kinds.values())
    used = {meaning.property for usage in usages for meaning in usage.parameters.values()}
    return Mapping(templates, {key: _values(counts, key) for key in sorted(used)})


def _meaning(
    counts: Counts, scope: Scope, key: str, kb: KnowledgeBase, weights: dict[str, float]
) -> Meaning | None:
    chances = {
        used.id: probability(features(counts, scope, key, used), weights)
        for used in kb.entities(sorted(counts.candidates[key])).values()
        if not _runs_backwards(counts.of(EVERYWHERE, key)[used.id])
    }
    if not chances:
        return None
    best = max(chances, key=chances.__getitem__)
    tally = counts.of(scope, key).get(best, Tally())
    return Meaning(
        best,
        round(chances[best] * READ_RIGHTLY, 3),
        tally.agreeing,
        tally.differing,
        _qualifiers(counts.qualifiers[key, best]) or _qualifiers(counts.qualifiers[ANY, best]),
        counts.dimensions[key, best].most_common(1)[0][0],
    )


def _runs_backwards(tally: Tally) -> bool:
    """As "influenced" does to "influenced by"; the few that agree influenced each other."""
    return tally.backwards > 2 * tally.agreeing


def _qualifiers(seen: Counter[tuple[str, str, bool]]) -> dict[str, str]:
    """The siblings that nearly always give one of the statement's qualifiers."""
    found: dict[str, str] = {}
    for (sibling, qualifier, agrees), times in sorted(seen.items(), key=lambda e: (-e[1], e[0])):
        rate = times / (times + seen[sibling, qualifier, False])
        if agrees and times >= _MIN_PAGES and rate >= _MIN_QUALIFIER_RATE:
            found.setdefault(sibling, qualifier)
    return found


def _values(counts: Counts, property_id: str) -> Values:
    kinds, names = counts.value_kinds[property_id], counts.names[property_id]
    usual = [
        kind
        for kind, times in sorted(kinds.items())
        if times >= kinds.total() * (_MIN_KIND_SHARE if kind else _MIN_UNKNOWN_SHARE)
    ]
    uses = Counter(word for word, _ in names.elements())
    plain = {
        word: item
        for (word, item), times in sorted(names.items())
        if times >= max(_MIN_PAGES, _MIN_NAME_SHARE * uses[word])
    }
    return Values(usual, plain)
