"""Fetching pages of any site, politely and safely. The entry point is `fetcher.Fetcher`."""
