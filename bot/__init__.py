"""Everything that talks to the outside: wikis, the web and the command line."""
