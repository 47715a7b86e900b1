"""Wikidata's modelling conventions, kept as data.

A table can be described rightly and still give statements that an editor would revert.
"""
