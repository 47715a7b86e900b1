import msgspec
import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from core.models import Trees, feature_matrix


def test_missing_features_are_zero_and_unknown_ones_ignored():
    assert feature_matrix([{"b": 2, "z": 9}, {}], ["a", "b"]).tolist() == [[0, 2], [0, 0]]


def test_stored_trees_predict_as_scikit_learn_does():
    matrix = np.random.default_rng(0).normal(size=(300, 3))
    classifier = HistGradientBoostingClassifier(max_iter=10)
    classifier.fit(matrix, matrix[:, 0] * matrix[:, 1] > 0)
    stored = msgspec.json.encode(Trees.from_sklearn(classifier, "abc"))
    trees = msgspec.json.decode(stored, type=Trees)
    rows = [dict(zip("abc", row, strict=True)) for row in matrix]
    assert trees.probabilities(rows) == pytest.approx(
        classifier.predict_proba(matrix)[:, 1], abs=1e-4
    )
    assert trees.probabilities([]) == []
