"""Reference sites: single pages, sitemaps, described crawls and Wikisource."""
