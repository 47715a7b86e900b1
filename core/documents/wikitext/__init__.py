"""Wikitext, rendered to plain HTML in MediaWiki's own order: tags, templates, links, blocks."""
