"""The store's tables, and the steps that bring an older file up to date."""

import sqlite3
from pathlib import Path

from sqlite_utils import Database

from core.crowd.tables import ANNOTATION_TABLES
from core.errors import InputError

APPLICATION_ID = int.from_bytes(b"wgls")

# A file's schema version is the number of these that it has had. Never edit a released one.
MIGRATIONS = (
    """
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        started TEXT NOT NULL,
        finished TEXT,
        pages INTEGER NOT NULL DEFAULT 0,
        skipped INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE suggestions (
        key INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        item TEXT NOT NULL,
        property TEXT NOT NULL,
        outcome TEXT NOT NULL,
        state TEXT NOT NULL,
        decision INTEGER REFERENCES decisions (id),  -- the one that gave it its state
        stated REAL NOT NULL,  -- the reader's own confidence
        confidence REAL NOT NULL,  -- that, corrected by what was learned from decisions
        rank INTEGER NOT NULL DEFAULT 0,  -- lowest first in the queue
        tags TEXT NOT NULL DEFAULT '[]',  -- ids
        constraints_checked INTEGER NOT NULL,
        statement TEXT NOT NULL,
        existing TEXT,
        value_repeats INTEGER NOT NULL,
        features TEXT NOT NULL,
        labels TEXT NOT NULL
    );
    CREATE INDEX suggestions_by_item ON suggestions (item, property);
    CREATE TABLE supports (
        key INTEGER NOT NULL REFERENCES suggestions (key),
        id TEXT NOT NULL,
        run INTEGER NOT NULL REFERENCES runs (id),
        reader TEXT NOT NULL,
        page TEXT NOT NULL,
        part TEXT NOT NULL,  -- the evidence's group
        source TEXT NOT NULL,
        origin TEXT NOT NULL,  -- the site or work that the source belongs to
        tier INTEGER NOT NULL,
        rejection INTEGER REFERENCES decisions (id),
        reference TEXT NOT NULL,
        evidence TEXT NOT NULL,
        UNIQUE (key, id)
    );
    CREATE INDEX supports_left_out ON supports (origin) WHERE rejection IS NOT NULL;
    CREATE TABLE tags (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, label TEXT);
    CREATE TABLE postings (
        tag INTEGER NOT NULL,
        state TEXT NOT NULL,
        rank INTEGER NOT NULL,
        key INTEGER NOT NULL,
        PRIMARY KEY (tag, state, rank, key)
    ) WITHOUT ROWID;
    CREATE TABLE tallies (
        tag INTEGER NOT NULL,
        state TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (tag, state)
    ) WITHOUT ROWID;
    CREATE TRIGGER listing_follows_suggestions AFTER UPDATE OF state, rank, tags ON suggestions
    WHEN (old.state, old.rank, old.tags) != (new.state, new.rank, new.tags)
    BEGIN
        DELETE FROM postings WHERE tag IN (SELECT value FROM json_each(old.tags))
            AND state = old.state AND rank = old.rank AND key = old.key;
        UPDATE tallies SET count = count - 1
            WHERE tag IN (SELECT value FROM json_each(old.tags)) AND state = old.state;
        INSERT INTO postings SELECT value, new.state, new.rank, new.key FROM json_each(new.tags);
        INSERT INTO tallies SELECT value, new.state, 1 FROM json_each(new.tags) WHERE true
            ON CONFLICT (tag, state) DO UPDATE SET count = count + 1;
    END;
    CREATE TABLE drops (
        page TEXT NOT NULL,
        site TEXT NOT NULL,
        reader TEXT NOT NULL,
        run INTEGER NOT NULL REFERENCES runs (id),
        digest BLOB NOT NULL,
        reason TEXT NOT NULL,
        detail TEXT NOT NULL,
        item TEXT,
        statement TEXT,
        evidence TEXT NOT NULL,
        UNIQUE (page, site, reader, run, digest)
    );
    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY,
        suggestion TEXT NOT NULL REFERENCES suggestions (id),
        support TEXT,
        state TEXT NOT NULL,
        user TEXT NOT NULL,
        reason TEXT,
        revision INTEGER,
        time TEXT NOT NULL
    );
    CREATE INDEX decisions_by_suggestion ON decisions (suggestion);
    CREATE INDEX decisions_by_user ON decisions (user);
    CREATE TRIGGER decisions_are_not_changed BEFORE UPDATE ON decisions
        BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END;
    CREATE TRIGGER decisions_are_not_deleted BEFORE DELETE ON decisions
        BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END;
    CREATE TABLE holds (
        tag INTEGER PRIMARY KEY REFERENCES tags (id),
        is_active INTEGER NOT NULL,
        rejected INTEGER NOT NULL,
        kept INTEGER NOT NULL,
        since INTEGER NOT NULL DEFAULT 0,  -- the last decision before its release
        released_by TEXT,
        released TEXT
    );
    CREATE TABLE weights (name TEXT PRIMARY KEY, weight REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE distrusted (user TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE fits (id INTEGER PRIMARY KEY, fit BLOB NOT NULL);
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        page TEXT NOT NULL,
        site TEXT NOT NULL,
        part TEXT NOT NULL,
        basis TEXT NOT NULL,
        row_count INTEGER NOT NULL,
        doubted INTEGER NOT NULL,
        likeness BLOB NOT NULL,
        outline BLOB NOT NULL,
        packed BLOB NOT NULL
    );
    CREATE INDEX tables_by_page ON tables (page, site);
    CREATE INDEX tables_by_need ON tables (basis, doubted, row_count);
    CREATE TABLE mappings (
        id INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL,
        likeness BLOB NOT NULL,
        mapping BLOB,  -- NULL takes the earlier ones back
        user TEXT NOT NULL,
        time TEXT NOT NULL
    );
    CREATE TABLE exports (
        suggestion TEXT NOT NULL REFERENCES suggestions (id),
        batch TEXT NOT NULL,
        time TEXT NOT NULL,
        PRIMARY KEY (suggestion, batch)
    );
    """
    + ANNOTATION_TABLES,
)

_BUSY_SECONDS = 30


def connect(path: Path) -> Database:
    """Open or create a store file at the present schema version."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(
        path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        database = Database(connection, execute_plugins=False)
        _migrate(database, path)
        database.enable_wal()
        database.execute("PRAGMA synchronous = FULL")  # a decision outlives a power cut
    except sqlite3.Error as error:
        connection.close()
        raise InputError(f"cannot use {path} as a store: {error}") from error
    except InputError:
        connection.close()
        raise
    return database


def _migrate(database: Database, path: Path) -> None:
    if _version(database, path) == len(MIGRATIONS):
        return
    database.execute("BEGIN IMMEDIATE")
    with database.conn:
        # Asked again under the lock: another process may have got here first.
        for script in MIGRATIONS[_version(database, path) :]:
            for statement in _statements(script):
                database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(database: Database, path: Path) -> int:
    query = """SELECT *, (SELECT count(*) FROM sqlite_master)
               FROM pragma_application_id, pragma_user_version"""
    application, version, tables = database.execute(query).fetchone()
    if tables and application != APPLICATION_ID:
        raise InputError(f"{path} is not a wikiglean store")
    if version > len(MIGRATIONS):
        raise InputError(f"{path} was written by a newer wikiglean; upgrade to open it")
    return int(version)


def _statements(script: str) -> list[str]:
    """`executescript` would commit, and so let go of the lock."""
    statements = [""]
    for line in script.splitlines(keepends=True):
        statements[-1] += line
        if sqlite3.complete_statement(statements[-1]):
            statements.append("")
    return statements
