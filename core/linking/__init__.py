"""Turning mentions into items."""
