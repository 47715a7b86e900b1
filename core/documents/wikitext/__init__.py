"""Wikitext, rendered to plain HTML in MediaWiki's own order: templates, links, then blocks."""
