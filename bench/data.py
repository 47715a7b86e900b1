"""Where the data for measuring lies."""

import os
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("WIKIGLEAN_TEST_DATA", CHECKOUT.parent / "shared" / "data"))
