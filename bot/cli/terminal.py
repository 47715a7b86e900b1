"""Text from pages, made safe to print."""

import click


def printable(text: str) -> str:
    """One line, with no control character that a terminal would obey."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def tell(message: str) -> None:
    """A line of progress, on standard error."""
    click.echo(printable(message), err=True)
