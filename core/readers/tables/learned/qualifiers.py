"""Candidate qualifiers for a statement, and the evidence for each."""

from collections.abc import Iterator, Mapping

from core.lexicon.statistics import Shares, statistics
from core.readers.tables.description import Column
from core.readers.tables.learned.evidence import Evidence
from core.readers.tables.learned.memory import Counts, Cues, Recall
from core.readers.tables.learned.naming import can_hold, names_in, value_features
from core.readers.tables.learned.relations import node_features
from core.readers.tables.matches import Qualifier, Triple
from core.readers.tables.profiles import Profile


def qualifier_nodes(evidence: Evidence, statement: Triple) -> Iterator[Profile]:
    found = {node for _, node in evidence.matches.qualifiers.get(statement, ())}
    for node, profile in evidence.profiles.items():
        is_open = profile.role in ("column", "page") and profile.look != "empty"
        if node not in (statement[0], statement[2]) and (is_open or node in found):
            yield profile


def qualifier_cues(evidence: Evidence, statement: Triple, profile: Profile) -> Cues:
    """Cues to the qualifier that such a node is to such a statement in labelled tables."""
    subject, property_id, value = statement
    ends = f"{evidence.profiles[subject].role}>{evidence.profiles[value].role}"
    return {
        "labelled qualifier header": [f"{property_id}/{profile.header}"],
        "labelled qualifier word": [f"{property_id}/{word}" for word in profile.words],
        "labelled qualifier kind": [f"{property_id}/{ends}/{profile.role}/{profile.kind}"],
        "labelled qualifier anywhere": [f"{ends}/{profile.header}/{profile.look}"],
    }


def qualifier_usage_cues(property_id: str, kind: str) -> Cues:
    """Cues to the qualifiers that a property has in Wikidata."""
    return {"usage qualifier": [property_id], "usage qualifier kind": [f"{property_id}/{kind}"]}


def candidate_qualifiers(
    evidence: Evidence, memory: Counts, statement: Triple, scores: Mapping[Triple, float]
) -> dict[Qualifier, Shares]:
    """Every qualifier worth weighing if the statement holds; `scores` are all statements'."""
    subject, property_id, value = statement
    use = statistics().properties.get(property_id)
    allowed = use.allowed_qualifiers if use else frozenset()
    found = evidence.matches.qualifiers.get(statement, {})
    agreeing = len(evidence.matches.agreeing(statement))
    candidates = {}
    for profile in qualifier_nodes(evidence, statement):
        labelled = Recall(memory, qualifier_cues(evidence, statement, profile))
        usage = Recall(statistics().usage, qualifier_usage_cues(property_id, profile.kind))
        named = names_in(profile.name)
        usual = [p for p in named if p in allowed or p in usage.features]
        proposed = [p for p in (*labelled.likely(0.1), *usual) if can_hold(profile, p)][:4]
        proposed += [p for p, node in found if node == profile.node]
        if not proposed:
            continue
        shared = node_features(evidence, profile, "value") | labelled.familiarity
        shared |= {
            "statement": scores.get(statement, 0),
            "rival statement": max(
                (score for triple, score in scores.items() if triple[2] == profile.node), default=0
            ),
            "subject is a column": isinstance(subject, Column),
            "value is a column": isinstance(value, Column),
        }
        for key in proposed:
            rows = len(found.get((key, profile.node), ()))
            candidates[key, profile.node] = {
                **shared,
                **value_features(profile, key),
                **labelled.of(key, "labelled sum"),
                **usage.of(key, "usage sum"),
                "usage allowed": (key in allowed) - (bool(allowed) and key not in allowed),
                "match rows": rows / len(evidence.rows),
                "match precision": rows / (agreeing + 1),
            }
    return candidates
