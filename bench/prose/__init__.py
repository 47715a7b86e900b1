"""Measurements of the prose reader, and the training of its shipped models."""
