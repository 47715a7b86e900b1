"""The model that turns a reading's features into the probability that it is right."""

from functools import cache

import msgspec

from core.models import Trees
from core.references.verify.traits import FOLDER

MODEL_FILE = FOLDER / "model.json"


@cache
def shipped_model() -> Trees:
    """The trees that `python -m bench.verify_train` fitted."""
    return msgspec.json.decode(MODEL_FILE.read_bytes(), type=Trees)
