"""The store's tables for annotation."""

ANNOTATION_TABLES = """
    CREATE TABLE jobs (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        language TEXT NOT NULL,
        rules TEXT NOT NULL,
        topics TEXT NOT NULL,
        secret TEXT NOT NULL  -- seeds what each person is asked, and when
    );
    CREATE TABLE units (
        job INTEGER NOT NULL REFERENCES jobs (id),
        place INTEGER NOT NULL,
        is_gold INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (job, place)
    );
    CREATE INDEX units_by_kind ON units (job, is_gold, place);
    CREATE TABLE handouts (  -- the unit that each person has before them
        job INTEGER NOT NULL,
        user TEXT NOT NULL,
        unit INTEGER NOT NULL,
        shown REAL NOT NULL,
        PRIMARY KEY (job, user)
    );
    CREATE TABLE judgments (
        id INTEGER PRIMARY KEY,
        job INTEGER NOT NULL,
        unit INTEGER NOT NULL,
        user TEXT NOT NULL,
        answers TEXT NOT NULL,
        is_right INTEGER,  -- null unless the unit is gold
        time TEXT NOT NULL,
        UNIQUE (job, unit, user)
    );
    CREATE INDEX judgments_by_user ON judgments (job, user, id, is_right);
    CREATE TRIGGER judgments_are_not_changed BEFORE UPDATE ON judgments
        BEGIN SELECT RAISE(ABORT, 'judgments are append-only'); END;
    CREATE TRIGGER judgments_are_not_deleted BEFORE DELETE ON judgments
        BEGIN SELECT RAISE(ABORT, 'judgments are append-only'); END;
"""
