"""Confidence thresholds. `docs/suggestions.md` says how they were measured."""

DEFAULT_MIN_CONFIDENCE = 0.8
