"""What is known already: an index of a dump, or a cache of the live wiki."""
