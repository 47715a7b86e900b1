"""Wikitext, HTML and CSV, read into one model."""
