"""Classes and page types from a wiki's categories, after DBTax. `build.py` has the four stages."""

DEFAULT_MIN_LANGUAGES = 2  # other wikis that must have a category for it to be prominent
