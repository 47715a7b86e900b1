"""Getting articles, an encoder and further pages for the recommenders."""
