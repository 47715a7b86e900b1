"""Where a suggestion is listed: at one rank, under a tag for each filter that it passes.

A trigger keeps `postings` and `tallies` in step with a suggestion's state, rank and tags. So every
filter has its suggestions in queue order, and its counts, without a sort or a scan.
"""

import re
import sqlite3
from collections.abc import Iterable

import msgspec

from core.suggestions.model import State, Support
from core.suggestions.store.names import LIKELY, Tier, doubt, first_rank, group_tag, lot_tag, tag
from core.suggestions.store.scores import stored_score
from core.wikibase import EntityId, String
from core.wikibase.sources import url_key
from core.wikibase.statements import REFERENCE_URL

UNDECIDED = (State.PENDING, State.HELD)

_STATED_IN = "P248"


def tier_of(support: Support) -> Tier:
    if support.reference.is_provenance():
        return Tier.PROVENANCE
    return Tier.CHECKED if support.checked else Tier.UNCHECKED


def origin_of(support: Support) -> str:
    """The host, work or wiki that a reference points into."""
    reference = support.reference
    if reference.is_provenance():
        return support.evidence.site or "none"
    for value in reference.values(REFERENCE_URL) + reference.values(_STATED_IN):
        if isinstance(value, String):
            return host_of(value.text)
        if isinstance(value, EntityId):
            return value.id
    return reference.snaks[0].property


def host_of(url: str) -> str:
    """Without `www.`, a port or a login."""
    authority = re.split(r"[/?\\]", url_key(url))[0]
    return authority.rpartition("@")[2].partition(":")[0].removeprefix("www.")


def relist(connection: sqlite3.Connection, key: int) -> None:
    """Set a suggestion's confidence, rank and tags from its row and the references that stand."""
    property_id, outcome, state, stated, confidence, labels_text = connection.execute(
        """SELECT property, outcome, state, stated, confidence, labels
           FROM suggestions WHERE key = ?""",
        [key],
    ).fetchone()
    if state in UNDECIDED:  # a decided one keeps the confidence that its editor saw
        confidence = stored_score(connection, key, stated)
    supports = connection.execute(
        """SELECT tier, run, reader, page, part, origin, json_extract(evidence, '$.site')
           FROM supports WHERE key = ? AND rejection IS NULL""",
        [key],
    ).fetchall()
    labels = msgspec.json.decode(labels_text)
    tier = Tier(min(support[0] for support in supports))
    tags = {tag("property", property_id): labels.get(property_id)}
    tags |= dict.fromkeys([tag("tier", tier), tag("outcome", outcome)])
    for _, run, reader, page, group, origin, site in supports:
        tags |= dict.fromkeys([tag("run", run), tag("reader", reader), tag("page", page)])
        tags |= {group_tag(page, group): None, tag("source", origin): labels.get(origin)}
        if group:
            tags[lot_tag(reader, site, page, group, property_id)] = labels.get(property_id)
    rank = first_rank(tier, is_likely=confidence >= LIKELY) + doubt(confidence)
    _list(connection, key, confidence, rank, tags)
    settle(connection, [key])


def settle(connection: sqlite3.Connection, keys: Iterable[int]) -> int:
    """An undecided suggestion is held while any of its groups is. Says how many changed."""
    wanted = """iif(EXISTS (SELECT 1 FROM json_each(tags) CROSS JOIN holds ON tag = value
                            WHERE is_active), 'held', 'pending')"""
    return connection.executemany(
        f"""UPDATE suggestions SET state = {wanted}
            WHERE key = ? AND state IN ('pending', 'held') AND state != {wanted}""",
        zip(keys),
    ).rowcount


def _list(
    connection: sqlite3.Connection,
    key: int,
    confidence: float,
    rank: int,
    tags: dict[str, str | None],
) -> None:
    names = msgspec.json.encode(tags).decode()
    connection.execute(
        """INSERT INTO tags (name, label) SELECT key, value FROM json_each(?) WHERE true
           ON CONFLICT (name) DO UPDATE SET label = excluded.label
           WHERE label IS NULL AND excluded.label IS NOT NULL""",
        [names],
    )
    connection.execute(
        """UPDATE suggestions SET confidence = ?, rank = ?, tags = (
               SELECT json_group_array(tags.id) FROM json_each(?) AS wanted
               CROSS JOIN tags ON name = wanted.key
           ) WHERE key = ?""",
        [confidence, rank, names, key],
    )
