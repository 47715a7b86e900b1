"""Classes and page types from a wiki's categories, after DBTax. `build.py` has the four stages."""
