"""Reads the category files that a command was given."""

from collections.abc import Sequence
from pathlib import Path

from bot.cli.progress import progress_bar
from core.taxonomy.graph import Graph
from core.taxonomy.sources import read_graph


def read_files(paths: Sequence[Path], language: str | None) -> Graph:
    """With a progress bar."""
    size = sum(path.stat().st_size for path in paths)
    with progress_bar("Reading", size, in_bytes=True) as advance:
        return read_graph(paths, language, advance)
