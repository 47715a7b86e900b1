"""What was found in other tables under the same cues, such as a header or a pair of kinds."""

from collections.abc import Iterable, Mapping

from core.lexicon.statistics import Shares

TOTAL = ""  # the label under which the times that a cue was seen are counted

POOLED = ("title", "companion", "value word")  # views in which one cue may overrule the rest

Counts = Mapping[str, Shares]  # cue -> label -> count
Cues = Mapping[str, Iterable[str]]  # view -> its cues in one case


def cue_keys(cues: Cues) -> list[str]:
    return [f"{view}:{cue}" for view, found in cues.items() for cue in found]


class Recall:
    """The labels that one case's cues bring to mind, as features."""

    def __init__(self, counts: Counts, cues: Cues) -> None:
        self.features: dict[str, Shares] = {}  # label -> view -> its share of the cue's cases
        self.familiarity: Shares = {}
        for view, found in cues.items():
            known = [seen for cue in found if (seen := counts.get(f"{view}:{cue}"))]
            for seen in known:
                self._add(view, seen)
            if view.endswith(POOLED):
                self._add_least(view, [seen for seen in known if seen[TOTAL] >= 2])

    def _add(self, view: str, seen: Shares) -> None:
        total = seen[TOTAL]
        # Cases without the label are evidence against it, so the model needs their number too.
        name = f"{view} seen"
        self.familiarity[name] = max(total, self.familiarity.get(name, 0))
        for label, count in seen.items():
            if label != TOTAL:
                shares = self.features.setdefault(label, {})
                shares[view] = max(count / (total + 0.5), shares.get(view, 0))

    def _add_least(self, view: str, known: list[Shares]) -> None:
        """One cue among many can speak against a label, as "Heat" does against a final ranking."""
        for label, shares in self.features.items():
            if view in shares and known:
                least = min((seen.get(label, 0) + 0.5) / (seen[TOTAL] + 1) for seen in known)
                shares[f"{view} least"] = least

    def likely(self, least: float) -> list[str]:
        """The labels that reach a share in any view, the best supported first."""
        labels = [label for label, shares in self.features.items() if max(shares.values()) >= least]
        return sorted(labels, key=lambda label: -sum(self.features[label].values()))

    def of(self, label: str, name: str) -> Shares:
        """A label's share in each view, and their sum under `name`."""
        shares = self.features.get(label, {})
        return shares | {name: sum(shares.values())}
