"""Live access to a Wikipedia and its Wikibase. Start at `bot.wiki.live.connect`."""
