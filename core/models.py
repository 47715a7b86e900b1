"""Gradient-boosted trees as plain arrays: trained with scikit-learn, evaluated with numpy alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Features = Mapping[str, float]  # a feature that is left out is 0


def feature_matrix(rows: Sequence[Features], names: Sequence[str]) -> NDArray[np.float64]:
    """One row for each mapping and one column for each name; other features are ignored."""
    columns = {name: column for column, name in enumerate(names)}
    spare = len(names)  # one more column takes the unknown features
    places = np.fromiter(map(columns.get, chain.from_iterable(rows), repeat(spare)), np.intp)
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float64)
    matrix = np.zeros((len(rows), spare + 1))
    matrix[np.repeat(np.arange(len(rows)), list(map(len, rows))), places] = values
    return matrix[:, :spare]


class Trees(Struct, frozen=True, dict=True):
    """A binary classifier. The nodes of all its trees are in one list; a leaf points at itself."""

    names: list[str]
    baseline: float
    depth: int
    roots: list[int]
    features: list[int]
    thresholds: list[float]
    lefts: list[int]
    rights: list[int]
    values: list[float]

    @classmethod
    def from_sklearn(cls, classifier: Any, names: Sequence[str]) -> Self:
        """Copy a fitted `HistGradientBoostingClassifier`, which has no public form of its trees."""
        trees = [predictors[0].nodes for predictors in classifier._predictors]
        sizes = [len(tree) for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        nodes, offsets = np.concatenate(trees), np.repeat(roots, sizes)
        own, is_leaf = np.arange(len(nodes)), nodes["is_leaf"].astype(bool)
        return cls(
            names=list(names),
            baseline=float(classifier._baseline_prediction.item()),
            depth=int(nodes["depth"].max()),
            roots=roots.tolist(),
            features=nodes["feature_idx"].tolist(),
            thresholds=nodes["num_threshold"].tolist(),
            lefts=np.where(is_leaf, own, nodes["left"] + offsets).tolist(),
            rights=np.where(is_leaf, own, nodes["right"] + offsets).tolist(),
            values=np.where(is_leaf, nodes["value"].round(5), 0).tolist(),
        )

    @cached_property
    def _arrays(self) -> tuple[NDArray[Any], ...]:
        children = np.column_stack([self.lefts, self.rights]).ravel()
        return children, *map(np.array, (self.roots, self.features, self.thresholds, self.values))

    def probabilities(self, rows: Sequence[Features]) -> list[float]:
        """The probability of the positive class for each row."""
        children, roots, features, thresholds, values = self._arrays
        cells = feature_matrix(rows, self.names).ravel()
        starts = np.arange(len(rows))[:, None] * len(self.names)
        nodes = np.tile(roots, (len(rows), 1))
        for _ in range(self.depth):
            nodes = children[2 * nodes + (cells[starts + features[nodes]] > thresholds[nodes])]
        logits = self.baseline + values[nodes].sum(axis=1)
        probabilities: list[float] = (1 / (1 + np.exp(-logits))).tolist()
        return probabilities
