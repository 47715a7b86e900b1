"""Scoring and training the tables reader."""
