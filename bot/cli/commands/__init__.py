"""One module a command, each with a click command named `command`.

Every module is imported for `--help`, so each imports the engine inside its function.
"""
