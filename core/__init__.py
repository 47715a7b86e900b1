"""The engine: documents in, vetted and referenced Wikibase statements out. No network."""
