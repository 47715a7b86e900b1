"""What headers and descriptions say of things, and what has been counted in Wikidata."""
