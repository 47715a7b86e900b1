"""Where a suggestion is listed: at one rank, under a tag for each filter that it passes.

A trigger keeps `postings` and `tallies` in step with a suggestion's state, rank and tags. So every
filter has its suggestions in queue order, and its counts, without a sort or a scan.
"""

import re
import sqlite3
from enum import IntEnum

import msgspec

from core.suggestions.model import Support
from core.wikibase import EntityId, String
from core.wikibase.sources import url_key
from core.wikibase.statements import REFERENCE_URL

STEPS = 1_000_000  # of confidence, within a tier
TIER_SIZE = STEPS + 1

_STATED_IN = "P248"


class Tier(IntEnum):
    """How good a reference is, best first."""

    CHECKED = 0  # an outside source in which the fact was found
    UNCHECKED = 1  # an outside source that someone else named
    PROVENANCE = 2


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


def first_rank(tier: Tier) -> int:
    return tier * TIER_SIZE


def doubt(confidence: float) -> int:
    """How far down its tier a suggestion stands."""
    return round((1 - confidence) * STEPS)


def tag(facet: str, value: object) -> str:
    return f"{facet}:{value}"


def group_tag(page: str, group: str) -> str:
    """A group's name means something only on its page."""
    return tag("group", f"{page}\n{group}")


def relist(connection: sqlite3.Connection, key: int) -> None:
    """Set a suggestion's rank and tags from its row and the references that stand."""
    property_id, outcome, confidence, labels_text = connection.execute(
        "SELECT property, outcome, confidence, labels FROM suggestions WHERE key = ?", [key]
    ).fetchone()
    supports = connection.execute(
        """SELECT tier, run, reader, page, part, origin FROM supports
           WHERE key = ? AND rejection IS NULL""",
        [key],
    ).fetchall()
    labels = msgspec.json.decode(labels_text)
    tier = Tier(min(support[0] for support in supports))
    tags = {tag("property", property_id): labels.get(property_id)}
    tags |= dict.fromkeys([tag("tier", tier), tag("outcome", outcome)])
    for _, run, reader, page, group, origin in supports:
        tags |= dict.fromkeys([tag("run", run), tag("reader", reader), tag("page", page)])
        tags |= {group_tag(page, group): None, tag("source", origin): labels.get(origin)}
    names = msgspec.json.encode(tags).decode()
    connection.execute(
        """INSERT INTO tags (name, label) SELECT key, value FROM json_each(?) WHERE true
           ON CONFLICT (name) DO UPDATE SET label = excluded.label
           WHERE label IS NULL AND excluded.label IS NOT NULL""",
        [names],
    )
    connection.execute(
        """UPDATE suggestions SET rank = ?, tags = (
               SELECT json_group_array(tags.id) FROM json_each(?) AS wanted
               CROSS JOIN tags ON name = wanted.key
           ) WHERE key = ?""",
        [first_rank(tier) + doubt(confidence), names, key],
    )
