"""Candidate classes for each column, and the evidence for each."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from heapq import nlargest

from core.kb import KnowledgeBase
from core.lexicon.kinds import KINDS, description, likely_classes, named_classes
from core.lexicon.statistics import Shares, statistics
from core.lexicon.words import phrase
from core.readers.tables.description import Column, Node
from core.readers.tables.learned.evidence import Evidence
from core.readers.tables.learned.memory import Counts, Cues, Recall
from core.readers.tables.learned.relations import node_features
from core.readers.tables.matches import Triple
from core.readers.tables.profiles import Profile

PER_SOURCE = 4
SAMPLE_ITEMS = 30
MAX_HEIGHT = 5
ANY_COLUMN = "labelled class:"  # the cue under which every labelled type is counted


def type_cues(profile: Profile, properties: list[str]) -> Cues:
    """Cues to a column's class in labelled tables; `properties` are those that it is a value of."""
    return {
        "labelled class header": [profile.header],
        "labelled class word": profile.words,
        "labelled class kind": [profile.kind],
        "labelled class both": [f"{profile.header}/{profile.kind}"],
        "labelled class noun": [profile.noun] if profile.noun else [],
        "labelled class property": [f"{key}/{profile.kind}" for key in properties],
    }


def _votes(profile: Profile) -> list[dict[str, Shares]]:
    """For each item: its stated classes, and those that its description suggests or names."""
    return [
        {
            "class stated": dict.fromkeys(entity.targets("P31"), 1.0),
            "class described": likely_classes(description(entity)),
            "class named": dict.fromkeys(named_classes(description(entity)), 1.0),
        }
        for entity in profile.entities[:: 1 + len(profile.entities) // SAMPLE_ITEMS]
    ]


def _shares(votes: list[dict[str, Shares]]) -> dict[str, Shares]:
    """Each source's share for each class, among the items of which it says anything."""
    shares: dict[str, Shares] = defaultdict(dict)
    voters = Counter(source for vote in votes for source, classes in vote.items() if classes)
    for vote in votes:
        for source, classes in vote.items():
            counts, size = shares[source], voters[source] + 0.5
            for class_id, weight in classes.items():
                counts[class_id] = counts.get(class_id, 0) + weight / size
    return shares


class _Column:
    """One column's candidate classes."""

    def __init__(self, profile: Profile, memory: Counts, properties: list[str]) -> None:
        self.profile = profile
        self.votes = _votes(profile)
        self.shares = _shares(self.votes)
        self.labelled = Recall(memory, type_cues(profile, properties))
        self.usual = KINDS[profile.kind].usual_class if profile.kind in KINDS else None
        endings = phrase(profile.name).endings()
        self.headed = next(filter(None, map(statistics().class_names.get, endings)), None)
        self.own = {
            c
            for found in self.shares.values()
            for c in nlargest(PER_SOURCE, found, key=found.__getitem__)
        }
        remembered = self.labelled.likely(0.1)[: PER_SOURCE + 1]
        self.proposed = {*self.own, *remembered, *filter(None, (self.usual, self.headed))}

    def features(
        self, above: Mapping[str, Mapping[str, int]], popular: Shares
    ) -> dict[str, Shares]:
        covered, heights = self._coverage(above)
        # An ancestor is a candidate if it gathers what no class below it does and is in use.
        common = [c for c, share in covered.items() if share > 0.6 and c in popular]
        nearest = sorted(common, key=lambda c: (heights[c], c))[:PER_SOURCE]
        candidates = {}
        for class_id in sorted({*self.proposed, *nearest}):
            shares = {source: found.get(class_id, 0) for source, found in self.shares.items()}
            ancestors = above.get(class_id, {})
            candidates[class_id] = {
                **shares,
                **{
                    f"{s} lead": shares[s] - max(self.shares[s].values(), default=0) for s in shares
                },
                **self.labelled.of(class_id, "labelled sum"),
                **self.labelled.familiarity,
                "class covers": covered.get(class_id, 0),
                "class height": heights.get(class_id, MAX_HEIGHT),
                "class is usual": class_id == self.usual,
                "class below usual": ancestors.get(self.usual or "", -1),
                "class in header": class_id == self.headed,
                "class below header": ancestors.get(self.headed or "", -1),
                "class has kind": statistics().class_kinds.get(class_id) == self.profile.kind,
                "labelled popularity": popular.get(class_id, 0),
            }
        return candidates

    def _coverage(self, above: Mapping[str, Mapping[str, int]]) -> tuple[Shares, Shares]:
        """The share of the items that each class is above, and its mean height over them."""
        groups = Counter(
            frozenset(vote["class stated"].keys() & above.keys())
            or frozenset((vote["class named"].keys() | vote["class described"]) & self.own)
            for vote in self.votes
        )
        groups.pop(frozenset(), None)
        counts: Counter[str] = Counter()
        sums: Counter[str] = Counter()
        for classes, count in groups.items():
            nearest: dict[str, int] = {}
            for class_id in classes:
                for ancestor, height in above[class_id].items():
                    if height > MAX_HEIGHT:
                        break  # they come nearest first
                    nearest[ancestor] = min(height, nearest.get(ancestor, height))
            for ancestor, height in nearest.items():
                counts[ancestor] += count
                sums[ancestor] += count * height
        total = groups.total()
        return {c: n / total for c, n in counts.items()}, {c: sums[c] / counts[c] for c in counts}


def candidate_types(
    evidence: Evidence,
    memory: Counts,
    scores: Mapping[Triple, float],
    kb: KnowledgeBase,
) -> dict[tuple[Column, str], Shares]:
    """Every class worth weighing for each column, given the scores of the statements."""
    as_value: dict[Node, Shares] = defaultdict(dict)
    as_subject: dict[Node, float] = defaultdict(float)
    for (subject, property_id, value), score in scores.items():
        as_value[value][property_id] = max(score, as_value[value].get(property_id, 0))
        as_subject[subject] = max(score, as_subject[subject])
    columns = {
        Column(index): _Column(p, memory, [k for k, s in as_value[p.node].items() if s > 0.3])
        for index, p in enumerate(evidence.columns)
        if p.holds_items or p.kind in KINDS
    }
    stated = {c for column in columns.values() for c in column.shares["class stated"]}
    above = kb.superclasses(sorted(stated.union(*(column.proposed for column in columns.values()))))
    candidates = {}
    for node, column in columns.items():
        shared = node_features(evidence, column.profile, "value") | {
            "statement subject": as_subject[node],
            "statement value": max(as_value[node].values(), default=0),
        }
        for class_id, features in column.features(above, memory.get(ANY_COLUMN, {})).items():
            candidates[node, class_id] = shared | features
    return candidates
