"""Recommendations of related articles and items, each with a reason that is true."""
