"""Readers turn a Document into Candidates."""
