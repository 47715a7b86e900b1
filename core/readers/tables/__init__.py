"""Statements from tables."""
