"""Reads a category graph from TSV files, XML dumps or SQL dumps."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from core.compression import inner_suffix
from core.errors import InputError
from core.taxonomy.graph import Graph
from core.taxonomy.sources.sql import read_sql
from core.taxonomy.sources.tsv import read_tsv
from core.taxonomy.sources.xml import read_xml

_WIKI_IN_NAME = re.compile(r"([a-z]{2,3})wiki\b")


def read_graph(
    paths: Sequence[Path],
    language: str | None = None,
    advance: Callable[[int], object] | None = None,
) -> Graph:
    """One graph from all the files, which are of one wiki. `advance` is told of bytes read.

    The language is the one given, else an XML dump's own, else that in a file's name, else English.
    """
    named = {found[1] for path in paths if (found := _WIKI_IN_NAME.match(path.name))}
    if len(named) > 1:
        raise InputError(f"the files are of several wikis ({', '.join(sorted(named))}); name one's")
    graph = Graph(language or next(iter(named), "en"))
    if tables := [path for path in paths if inner_suffix(path) == ".sql"]:
        read_sql(tables, graph, advance)
    for path in (path for path in paths if path not in tables):
        # The parts of a large dump are named like pages-articles1.xml-p1p41242.bz2.
        read = read_xml if inner_suffix(path).startswith(".xml") else read_tsv
        read(path, graph, advance)
    graph.language = language or graph.language
    if not graph.categories:
        raise InputError(f"there are no categories in {', '.join(map(str, paths))}")
    return graph
