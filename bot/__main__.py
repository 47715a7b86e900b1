"""`python -m bot` is the `wikiglean` command."""

from bot.cli import main

if __name__ == "__main__":
    main(prog_name="wikiglean")
