"""The store's tables, and the steps that bring an older file up to date."""

import sqlite3
from pathlib import Path

from sqlite_utils import Database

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
        id TEXT NOT NULL UNIQUE,
        item TEXT NOT NULL,
        property TEXT NOT NULL,
        outcome TEXT NOT NULL,
        state TEXT NOT NULL,
        confidence REAL NOT NULL,
        sourced INTEGER NOT NULL,
        constraints_checked INTEGER NOT NULL,
        statement TEXT NOT NULL,
        existing TEXT,
        features TEXT NOT NULL,
        labels TEXT NOT NULL
    );
    CREATE INDEX suggestions_by_item ON suggestions (item, property);
    CREATE TABLE supports (
        suggestion TEXT NOT NULL REFERENCES suggestions (id),
        id TEXT NOT NULL,
        run INTEGER NOT NULL REFERENCES runs (id),
        reader TEXT NOT NULL,
        page TEXT NOT NULL,
        source TEXT NOT NULL,
        sourced INTEGER NOT NULL,
        rejected INTEGER NOT NULL DEFAULT 0,
        reference TEXT NOT NULL,
        evidence TEXT NOT NULL,
        UNIQUE (suggestion, id)
    );
    CREATE TABLE drops (
        page TEXT NOT NULL,
        run INTEGER NOT NULL REFERENCES runs (id),
        site TEXT NOT NULL,
        reader TEXT NOT NULL,
        reason TEXT NOT NULL,
        detail TEXT NOT NULL,
        item TEXT,
        statement TEXT,
        evidence TEXT NOT NULL
    );
    CREATE INDEX drops_by_page ON drops (page);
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
    CREATE TRIGGER decisions_are_not_changed BEFORE UPDATE ON decisions
        BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END;
    CREATE TRIGGER decisions_are_not_deleted BEFORE DELETE ON decisions
        BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END;
    CREATE TABLE exports (
        suggestion TEXT NOT NULL REFERENCES suggestions (id),
        batch TEXT NOT NULL,
        time TEXT NOT NULL,
        PRIMARY KEY (suggestion, batch)
    );
    """,
)

_BUSY_SECONDS = 30


def connect(path: Path) -> Database:
    """Open or create a store file at the present schema version."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        database = Database(connection, execute_plugins=False)
        _migrate(database, path)
        database.enable_wal()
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
