"""Crowd-Kit's methods with their defaults, for `bench.crowd`. It runs in the peer's own Python."""

import json
import sys
import time

import pandas as pd
from crowdkit.aggregation import DawidSkene, OneCoinDawidSkene

judgments = pd.DataFrame(json.load(sys.stdin), columns=["task", "worker", "label"])
results = {}
for method in (DawidSkene, OneCoinDawidSkene):
    start = time.process_time()
    labels = method().fit_predict(judgments)
    results[method.__name__] = labels.to_dict(), time.process_time() - start
json.dump(results, sys.stdout)
