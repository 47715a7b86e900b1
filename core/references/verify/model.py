"""The probability that a reading is right: a logistic regression, stored as plain numbers."""

import math
from collections.abc import Mapping
from functools import cache

import msgspec

from core.references.verify.traits import FOLDER

MODEL_FILE = FOLDER / "model.json"


class Model(msgspec.Struct, frozen=True):
    """Fitted by `python -m bench.verify_train`."""

    intercept: float
    weights: dict[str, float]

    def probability(self, features: Mapping[str, float]) -> float:
        logit = self.intercept + sum(self.weights.get(n, 0) * v for n, v in features.items())
        return 1 / (1 + math.exp(-logit))


@cache
def shipped_model() -> Model:
    """The model in the package."""
    return msgspec.json.decode(MODEL_FILE.read_bytes(), type=Model)
