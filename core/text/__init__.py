"""Running text: sentences, words, mentions of names, and the words that signal a property."""
