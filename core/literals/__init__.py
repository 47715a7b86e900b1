"""Dates, quantities and coordinates, read from text."""
