"""Mappings that editors have confirmed: which one holds for a table, and what it changes."""
