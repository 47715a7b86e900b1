"""Getting suggestions onto the wiki: by our own edits, or through QuickStatements."""
