"""MediaWiki's SQL dumps, in the present schema with `linktarget` or in the older one."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from core.compression import open_compressed
from core.errors import InputError
from core.taxonomy.graph import ARTICLES, CATEGORIES, Graph

_CREATE = re.compile(rb"CREATE TABLE (?:IF NOT EXISTS )?`(\w+)`")
_COLUMN = re.compile(rb"[(,]\s*`(\w+)` [a-zA-Z]")
_VALUE = rb"(?:_binary )?'[^'\\]*+(?:(?:\\.|'')[^'\\]*+)*+'|[^,()']*+"
_ESCAPE = re.compile(rb"\\(.)|'(')")
_ARTICLE, _CATEGORY = (str(namespace).encode() for namespace in (ARTICLES, CATEGORIES))


class Table:
    """The dump of one table. Values come as they are written, so ids need no converting."""

    def __init__(self, path: Path, advance: Callable[[int], object] | None) -> None:
        self._path, self._advance = path, advance
        definition = b""
        with open_compressed(path) as file:
            for line in file:
                if definition or _CREATE.match(line):
                    definition += line
                if definition.rstrip().endswith(b";"):
                    break
        if not (created := _CREATE.match(definition)):
            raise InputError(f"{path} is not the SQL dump of a table: it has no CREATE TABLE")
        self.name = created[1].decode()
        self.columns = [name.decode() for name in _COLUMN.findall(definition)]

    def rows(self, *wanted: str) -> Iterator[tuple[bytes, ...]]:
        """Two or more columns of every row."""
        if missing := set(wanted).difference(self.columns):
            raise InputError(f"{self._path} has no column {min(missing)}")
        fields = (b"(%b)" if name in wanted else b"(?:%b)" for name in self.columns)
        row = re.compile(rb"\(" + b",".join(field % _VALUE for field in fields) + rb"\)", re.S)
        groups = [sorted(wanted, key=self.columns.index).index(name) + 1 for name in wanted]
        return (
            found.group(*groups) for found in chain.from_iterable(map(row.finditer, self._lines()))
        )

    def _lines(self) -> Iterator[bytes]:
        is_open = False  # newer dumps give each row of an INSERT its own line
        with open_compressed(self._path, self._advance) as file:
            for line in file:
                if is_open or line.startswith(b"INSERT INTO"):
                    is_open = not line.rstrip().endswith(b";")
                    yield line
        if is_open:
            raise InputError(f"{self._path} is cut short; download it again")


def read_sql(paths: Sequence[Path], graph: Graph, advance: Callable[[int], object] | None) -> None:
    """Needs page, categorylinks and linktarget; page_props and langlinks are used if given."""
    tables = {table.name: table for table in (Table(path, advance) for path in paths)}
    links = _needed(tables, "categorylinks")
    target_column, target = _targets(links, tables, graph)
    articles, categories = _pages(_needed(tables, "page"), graph)
    for page, key in links.rows("cl_from", target_column):
        if (article := articles.get(page)) is not None:
            into, child = graph.members, article
        elif page in categories:
            into, child = graph.subcategories, categories[page]
        else:
            continue
        if (parent := target(key)) is not None:
            into.add(child, parent)
    if "page_props" in tables:
        for page, name in tables["page_props"].rows("pp_page", "pp_propname"):
            if page in categories and _text(name) == "hiddencat":
                graph.hidden.add(categories[page])
    if "langlinks" in tables:
        for page, language, title in tables["langlinks"].rows("ll_from", "ll_lang", "ll_title"):
            if page in categories:
                graph.link_language(categories[page], _text(language), _text(title))


def _needed(tables: dict[str, Table], name: str) -> Table:
    if name not in tables:
        raise InputError(f"the {name} table is missing; name its dump too (…-{name}.sql.gz)")
    return tables[name]


def _pages(table: Table, graph: Graph) -> tuple[dict[bytes, int], dict[bytes, int]]:
    articles, categories = {}, {}
    columns = ("page_id", "page_namespace", "page_title", "page_is_redirect")
    for page, namespace, title, is_redirect in table.rows(*columns):
        if namespace == _ARTICLE and is_redirect == b"0":
            articles[page] = graph.pages[_title(title)]
        elif namespace == _CATEGORY:
            categories[page] = graph.categories[_title(title)]
    return articles, categories


def _targets(
    links: Table, tables: dict[str, Table], graph: Graph
) -> tuple[str, Callable[[bytes], int | None]]:
    """The column that names a link's category, and the way from its value to that category."""
    has_targets = "cl_target_id" in links.columns and "linktarget" in tables
    if "cl_to" in links.columns and not has_targets:
        return "cl_to", cache(lambda title: graph.categories[_title(title)])
    rows = _needed(tables, "linktarget").rows("lt_id", "lt_namespace", "lt_title")
    numbers = {key: graph.categories[_title(title)] for key, ns, title in rows if ns == _CATEGORY}
    return "cl_target_id", numbers.get


def _text(value: bytes) -> str:
    inner = value.removeprefix(b"_binary ")[1:-1]
    return _ESCAPE.sub(rb"\1\2", inner).decode(errors="replace")


def _title(value: bytes) -> str:
    return _text(value).replace("_", " ")
