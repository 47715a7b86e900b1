"""Keeps a group out of the queue once editors have rejected a few of it, until someone looks.

A group is one property from one table, infobox parameter or frame (a lot), or one outside site.
"""

import sqlite3
from typing import NamedTuple

from core.errors import InputError
from core.suggestions.model import State
from core.suggestions.store.base import Part, now
from core.suggestions.store.names import SOURCE_COMPLAINTS, Tier, tag
from core.suggestions.store.tags import settle

MIN_REJECTIONS = 3
REJECTIONS_PER_KEPT = 1.5
# A decision should not wait for a whole site to be moved; each one moves the next so many.
AT_ONCE = 2000

_COUNTED = "d.id > :since AND d.user NOT IN (SELECT user FROM distrusted)"
_DECIDED = f"""
    SELECT total(p.state = 'rejected'
                 AND (:is_site OR coalesce(reason, '') NOT IN {SOURCE_COMPLAINTS})),
           total(p.state != 'rejected')
    FROM postings AS p CROSS JOIN suggestions USING (key) JOIN decisions AS d ON d.id = decision
    WHERE tag = :tag AND p.state IN ('approved', 'accepted', 'rejected') AND {_COUNTED}
"""
_LEFT_OUT = f"""
    SELECT count(DISTINCT key) FROM supports JOIN decisions AS d ON d.id = rejection
    WHERE origin = :origin AND rejection IS NOT NULL AND {_COUNTED}
"""


class Hold(NamedTuple):
    """A group that is out of the queue."""

    id: int
    name: str
    label: str | None
    rejected: int
    kept: int
    held: int


class Holds(Part):
    def all(self, limit: int = -1) -> list[Hold]:
        """Those that hold something back, the largest first."""
        rows = self.database.execute(
            """SELECT id, name, label, rejected, kept, count FROM holds
               CROSS JOIN tags ON id = holds.tag
               CROSS JOIN tallies ON tallies.tag = id AND state = 'held'
               WHERE is_active AND count ORDER BY count DESC, id LIMIT ?""",
            [limit],
        )
        return [Hold(*row) for row in rows]

    def release(self, hold: int, user: str) -> int:
        """Put a group back, and say how many came. Only later rejections can hold it again."""
        with self.transaction() as connection:
            found = connection.execute(
                """UPDATE holds SET is_active = 0, since = (SELECT max(id) FROM decisions),
                   released_by = ?, released = ? WHERE tag = ? AND is_active""",
                [user, now(), hold],
            )
            if not found.rowcount:
                raise InputError("that group is not held")
        return self._move(hold, State.HELD)

    def review(self, key: int, *, is_rejection: bool) -> None:
        """After a decision on a suggestion: hold or free the groups that it belongs to."""
        for tag_id, name in self._groups_of(key):
            if is_rejection or self._standing(tag_id)[0]:
                self._review(tag_id, name, AT_ONCE)

    def review_all(self) -> None:
        """Judge every group with rejections or a hold again, and move all that belongs to it."""
        rows = self.database.execute(
            f"""SELECT id, name FROM tallies JOIN tags ON id = tag
                WHERE state = 'rejected' AND count >= {MIN_REJECTIONS} AND name GLOB 'lot:*'
                UNION SELECT id, name FROM holds JOIN tags ON id = tag"""
        ).fetchall()
        for tag_id, name in rows:
            self._review(tag_id, name, -1)

    def _groups_of(self, key: int) -> list[tuple[int, str]]:
        query = f"""
            SELECT tags.id, name FROM suggestions, json_each(suggestions.tags) AS listed
            CROSS JOIN tags ON tags.id = listed.value
            WHERE suggestions.key = ?1 AND +name GLOB 'lot:*'
            UNION SELECT tags.id, name FROM supports JOIN tags ON name = 'source:' || origin
            WHERE key = ?1 AND tier < {Tier.PROVENANCE}"""
        return self.database.conn.execute(query, [key]).fetchall()

    def _standing(self, tag_id: int) -> tuple[bool, int]:
        query = "SELECT is_active, since FROM holds WHERE tag = ?"
        return self.database.execute(query, [tag_id]).fetchone() or (False, 0)

    def _review(self, tag_id: int, name: str, limit: int) -> None:
        with self.transaction() as connection:
            was_held, since = self._standing(tag_id)
            rejected, kept = _count(connection, tag_id, name, since)
            is_held = rejected >= max(MIN_REJECTIONS, REJECTIONS_PER_KEPT * kept)
            if not (is_held or was_held):
                return
            connection.execute(
                """INSERT INTO holds (tag, is_active, rejected, kept) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT (tag) DO UPDATE SET is_active = ?2, rejected = ?3, kept = ?4""",
                [tag_id, is_held, rejected, kept],
            )
        self._move(tag_id, State.PENDING if is_held else State.HELD, limit if is_held else -1)

    def _move(self, tag_id: int, state: State, limit: int = -1) -> int:
        """Give the group's suggestions in one state the state that the holds now call for."""
        query = "SELECT key FROM postings WHERE tag = ? AND state = ? ORDER BY rank LIMIT ?"
        keys = [key for (key,) in self.database.execute(query, [tag_id, state, limit])]
        moved = 0
        for start in range(0, len(keys), AT_ONCE):
            with self.transaction() as connection:
                moved += settle(connection, keys[start : start + AT_ONCE])
        return moved


def _count(connection: sqlite3.Connection, tag_id: int, name: str, since: int) -> tuple[int, int]:
    """A complaint about the source counts against the site, and not against the table."""
    origin = name.removeprefix(tag("source", ""))
    given = {"tag": tag_id, "since": since, "origin": origin, "is_site": origin != name}
    rejected, kept = connection.execute(_DECIDED, given).fetchone()
    (left_out,) = connection.execute(_LEFT_OUT, given).fetchone()
    return int(rejected) + left_out, int(kept)
