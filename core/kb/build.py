"""From dumps to an index."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from core.compression import open_compressed
from core.documents.xml_dump import read_dump
from core.errors import InputError, WikigleanError
from core.kb import schema
from core.kb.holders import index_holders
from core.kb.json_dump import read_blocks
from core.kb.scope import Scope

Advance = Callable[[int], object]

_REDIRECTS_A_BATCH = 10_000

# The file is worthless until it is whole, so it needs no journal. Titles and names arrive in no
# order, which would thrash a B-tree larger than memory: temporary tables of the same names catch
# them, and `_SORT` moves them over in one pass.
_PREPARE = """
PRAGMA synchronous = OFF;
PRAGMA cache_size = -32000;
CREATE TEMP TABLE pages AS SELECT * FROM main.pages;
CREATE TEMP TABLE names AS SELECT * FROM main.names;
CREATE TEMP TABLE holders AS SELECT * FROM main.holders;
"""
_SORT = """
INSERT INTO main.pages SELECT * FROM temp.pages WHERE true ORDER BY site, title, rowid
ON CONFLICT DO UPDATE SET
    item = coalesce(excluded.item, item),
    redirect = coalesce(excluded.redirect, redirect),
    fragment = iif(excluded.redirect IS NULL, fragment, excluded.fragment);
REPLACE INTO main.names SELECT * FROM temp.names ORDER BY name, item, rowid;
REPLACE INTO main.holders SELECT * FROM temp.holders ORDER BY property, value, item;
PRAGMA synchronous = FULL;
"""


@dataclass
class Summary:
    """What a build read."""

    entities: int = 0
    redirects: int = 0
    left_out: int = 0  # entities outside the scope
    unreadable: int = 0
    first_fault: str | None = None


def build_index(
    dump_paths: Iterable[Path],
    out_path: Path,
    scope: Scope = Scope(),  # noqa: B008 (it is immutable)
    *,
    workers: int | None = None,
    advance: Advance | None = None,
) -> Summary:
    """Index Wikidata JSON dumps, and the redirects in XML dumps. Of two copies the later wins.

    `out_path` is replaced at the very end or not at all. `advance` is told of the bytes read.
    """
    summary = Summary()
    with _new_index(out_path) as connection:
        kept = [("site", site) for site in scope.sites]
        kept += [("language", code) for code in scope.term_languages]
        connection.executemany("INSERT INTO filters VALUES (?, ?)", kept)
        for path in sorted(dump_paths, key=_is_xml, reverse=True):  # a wrong wiki shows early
            if _is_xml(path):
                batches = _redirect_rows(path, scope, summary, advance)
            else:
                batches = _entity_rows(path, scope, summary, workers, advance)
            for rows in batches:
                rows.write(connection)
        if not summary.entities:
            raise InputError("nothing to index: a Wikidata JSON dump with entities is needed")
        index_holders(connection)
    return summary


def _is_xml(path: Path) -> bool:
    """By any suffix, since a part of a dump is named like `pages1.xml-p1p41242.bz2`."""
    return any(suffix.lower().startswith(".xml") for suffix in path.suffixes)


def _entity_rows(
    path: Path, scope: Scope, summary: Summary, workers: int | None, advance: Advance | None
) -> Iterator[schema.Rows]:
    line = read = 0
    with open_compressed(path, advance) as dump:
        for block in read_blocks(dump, scope, workers):
            read += len(block.rows.entities) + block.left_out
            if not line and len(block.faults) > read:
                raise InputError(f"{path} is not a Wikidata JSON dump, with one entity a line")
            if block.faults and not summary.first_fault:
                offset, fault = block.faults[0]
                summary.first_fault = f"{path}, line {line + offset}: {fault}"
            summary.entities += len(block.rows.entities)
            summary.left_out += block.left_out
            summary.unreadable += len(block.faults)
            line += block.lines
            yield block.rows
    if not read:
        raise InputError(f"{path} holds no entities")


def _redirect_rows(
    path: Path, scope: Scope, summary: Summary, advance: Advance | None
) -> Iterator[schema.Rows]:
    redirects = (
        page for page in read_dump(path, advance=advance) if page.redirect and page.namespace == 0
    )
    while batch := list(islice(redirects, _REDIRECTS_A_BATCH)):
        site = batch[0].page.site
        if site not in scope.sites:
            raise InputError(f"{path} is a dump of {site}, which is left out; add --wiki {site}")
        summary.redirects += len(batch)
        yield schema.Rows(
            pages=[(site, p.page.title, None, p.redirect, p.redirect_fragment) for p in batch]
        )


@contextmanager
def _new_index(path: Path) -> Iterator[sqlite3.Connection]:
    _refuse_to_replace_other_files(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.partial")
    try:
        with closing(_claim(draft)) as connection:
            try:
                schema.create_tables(connection)
                connection.executescript(_PREPARE)
                yield connection
                connection.executescript(_SORT)
                schema.mark_whole(connection)
            except BaseException:
                connection.close()
                draft.unlink()
                raise
    except sqlite3.Error as error:
        raise WikigleanError(f"cannot write {draft}: {error}") from error
    draft.replace(path)


def _refuse_to_replace_other_files(path: Path) -> None:
    if path.exists() and path.stat().st_size:
        with closing(schema.connect_read_only(path)) as connection:
            if schema.stored_version(connection) is None:
                raise InputError(f"{path} is not an index and will not be replaced; move it away")


def _claim(draft: Path) -> sqlite3.Connection:
    """Start the draft afresh and lock it, unless a build that is still running holds it."""
    with closing(sqlite3.connect(draft, timeout=0)) as probe:
        try:
            probe.execute("PRAGMA user_version")
        except sqlite3.DatabaseError as error:  # what a killed build left may be damaged
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise WikigleanError(f"another build is writing {draft}") from error
    draft.unlink()
    connection = sqlite3.connect(draft)
    connection.executescript(
        "PRAGMA page_size = 16384; PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF;"
    )
    return connection
