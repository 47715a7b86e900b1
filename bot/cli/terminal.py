"""Text from pages, made safe to print."""


def printable(text: str) -> str:
    """One line, with no control character that a terminal would obey."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())
