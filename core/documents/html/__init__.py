"""HTML, as served or from Parsoid. Wikitext is rendered to HTML and read here too."""
