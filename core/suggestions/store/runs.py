"""What each run read, kept and dropped."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from core.documents.model import Page
from core.suggestions.mappings import Confirmation
from core.suggestions.model import Drop, Findings, Reason, State, Suggestion, suggestion_id
from core.suggestions.standing import TOOL, needs_another_review
from core.suggestions.store.base import Part, now
from core.suggestions.store.decisions import Decision, Decisions
from core.suggestions.store.entries import read_entries
from core.suggestions.store.filters import marks
from core.suggestions.store.names import Tier, group_tag, tier_sql
from core.suggestions.store.rejections import past_rejections
from core.suggestions.store.rows import drop_row, read_drop, suggestion_row, support_row
from core.suggestions.store.tables import Tables
from core.suggestions.store.tags import UNDECIDED, relist, tier_of

# These are about the fact itself, so they hold for a suggestion that another page gave, too.
_RETIRING = {
    Reason.KNOWN,
    Reason.VAGUER,
    Reason.DEPRECATED,
    Reason.CONSTRAINT,
    Reason.PRIVATE,
    Reason.REFUTED,
}

_SAVE_SUGGESTION = """
    INSERT INTO suggestions (id, item, property, outcome, state, stated, confidence,
                             constraints_checked, statement, existing, value_repeats, features,
                             labels)
    VALUES (:id, :item, :property, :outcome, 'pending', :confidence, :confidence,
            :constraints_checked, :statement, :existing, :value_repeats, :features, :labels)
    ON CONFLICT (id) DO UPDATE SET
        outcome = :outcome, existing = :existing, constraints_checked = :constraints_checked,
        value_repeats = :value_repeats,
        state = iif(state = 'retired', 'pending', state),
        decision = iif(state = 'retired', NULL, decision),
        features = iif(:confidence > stated, :features, features),
        labels = json_patch(:labels, labels),
        stated = max(stated, :confidence)
    RETURNING key
"""
_SAVE_SUPPORT = """
    INSERT INTO supports (key, id, run, reader, page, part, source, origin, tier, reference,
                          evidence, rejection)
    VALUES (:key, :id, :run, :reader, :page, :part, :source, :origin, :tier, :reference, :evidence,
            (SELECT rejection FROM supports WHERE key = :key AND source = :source))
    ON CONFLICT (key, id) DO UPDATE SET
        run = :run, page = :page, part = :part, tier = :tier, reference = :reference,
        evidence = :evidence
"""
_SAVE_DROP = """
    INSERT OR IGNORE INTO drops (page, site, reader, run, digest, reason, detail, item, statement,
                                 evidence)
    VALUES (:page, :site, :reader, :run, :digest, :reason, :detail, :item, :statement, :evidence)
"""


class Run(Struct, frozen=True):
    """One run or imported dataset; `finished` is None if it is under way or was killed."""

    id: int
    name: str
    started: str
    finished: str | None
    pages: int
    skipped: int


class Runs(Part):
    def start(self, name: str) -> int:
        """Note a new run and return its number."""
        with self.transaction() as connection:
            query = "INSERT INTO runs (name, started) VALUES (?, ?) RETURNING id"
            return int(connection.execute(query, [name, now()]).fetchall()[0][0])

    def finish(self, run: int, pages: int, skipped: int) -> None:
        """Note that a run came to its end."""
        with self.transaction() as connection:
            query = "UPDATE runs SET finished = ?, pages = ?, skipped = ? WHERE id = ?"
            connection.execute(query, [now(), pages, skipped, run])

    def all(self) -> list[Run]:
        """Every run, oldest first."""
        return [Run(**row) for row in self.database.query("SELECT * FROM runs ORDER BY id")]

    def get(self, run: int) -> Run | None:
        """One run by its number."""
        rows = list(self.database.query("SELECT * FROM runs WHERE id = ?", [run]))
        return Run(**rows[0]) if rows else None

    def save(self, run: int, findings: Findings) -> Findings:
        """Store one page's findings, all or none, and return the ones that are new to the store.

        A suggestion that is there already gains the evidence and keeps its state. One that an
        editor rejected comes back as a drop, unless a source was blamed and there is a new one.
        """
        added, drops = [], list(findings.drops)
        with self.transaction():
            for suggestion in findings.suggestions:
                state = self._state(suggestion.id)
                if state not in (None, State.RETIRED, State.REJECTED):
                    if state == State.APPROVED:
                        self._reopen_if_changed(suggestion)
                    self._save_suggestion(run, suggestion)
                elif allowed := past_rejections(self.database.conn, suggestion):
                    self._save_suggestion(run, allowed)
                    if state == State.REJECTED:
                        self._reopen_with_new_source(allowed)
                    added.append(allowed)
                else:
                    drops.append(as_rejected(suggestion))
            self._retire(findings.drops)
            self._replace_drops(run, findings, drops)
            if findings.tables:
                page = findings.page
                for group in Tables(self.database).replace(page.title, page.site, findings.tables):
                    self._retire_unmade(run, page, group)
        return replace(findings, suggestions=tuple(added), drops=tuple(drops))

    def mappings(self) -> list[Confirmation]:
        """What editors say that tables mean, for a run to go by."""
        return Tables(self.database).confirmations()

    def in_group(self, page: str, group: str, states: Collection[State]) -> list[int]:
        """The keys of a table's suggestions."""
        query = f"""SELECT key FROM postings WHERE tag = (SELECT id FROM tags WHERE name = ?)
                    AND state IN ({marks(states)})"""
        return [key for (key,) in self.database.execute(query, [group_tag(page, group), *states])]

    def drops(self, reasons: Collection[Reason] = (), page: str | None = None) -> Iterator[Drop]:
        """What the latest reading of each page left out."""
        wanted = list(reasons or Reason)
        condition = f"reason IN ({', '.join('?' * len(wanted))})" + " AND page = ?" * bool(page)
        parameters = [*wanted, page] if page else wanted
        query = f"SELECT * FROM drops WHERE {condition} ORDER BY rowid"
        return map(read_drop, self.database.query(query, parameters))

    def drop_counts(self) -> Counter[Reason]:
        """How many of `drops` there are for each reason."""
        rows = self.database.execute("SELECT reason, count(*) FROM drops GROUP BY 1")
        return Counter({Reason(reason): count for reason, count in rows})

    def _state(self, suggestion: str) -> str | None:
        query = "SELECT state FROM suggestions WHERE id = ?"
        row = self.database.execute(query, [suggestion]).fetchone()
        return row[0] if row else None

    def _reopen_if_changed(self, new: Suggestion) -> None:
        """An approval covers neither another effect nor a source that nobody has read."""
        [old] = read_entries(self.database.conn, "s.id = ?", [new.id], "s.key")
        seen = {listed.support.source for listed in old.references}
        unread = {support.source for support in new.supports if tier_of(support) is Tier.UNCHECKED}
        if needs_another_review(old.suggestion, new) or unread - seen:
            reason = "it has changed, so it needs another review"
            Decisions(self.database).record(Decision(old.id, State.PENDING, TOOL, reason))

    def _reopen_with_new_source(self, new: Suggestion) -> None:
        """The sources that were complained of stay left out."""
        [old] = read_entries(self.database.conn, "s.id = ?", [new.id], "s.key")
        decisions, fresh = Decisions(self.database), {support.source for support in new.supports}
        decisions.record(Decision(old.id, State.PENDING, TOOL, "it has a new source"))
        for listed in old.references:
            if listed.tier is not Tier.PROVENANCE and listed.support.source not in fresh:
                decisions.record(Decision(old.id, State.REJECTED, TOOL, support=listed.id))

    def _save_suggestion(self, run: int, suggestion: Suggestion) -> None:
        connection = self.database.conn
        [(key,)] = connection.execute(_SAVE_SUGGESTION, suggestion_row(suggestion)).fetchall()
        keys = {"key": key, "run": run}
        connection.executemany(_SAVE_SUPPORT, [support_row(s) | keys for s in suggestion.supports])
        relist(connection, key)

    def _retire(self, drops: Iterable[Drop]) -> None:
        # A known statement may still lack the outside source that a stored suggestion has.
        self.database.conn.executemany(
            f"""UPDATE suggestions SET state = 'retired', decision = NULL
                WHERE id = ? AND state IN ('pending', 'held')
                AND NOT (? AND {tier_sql("rank")} < {Tier.PROVENANCE})""",
            [
                (suggestion_id(drop.item, drop.statement), drop.reason is Reason.KNOWN)
                for drop in drops
                if drop.item and drop.statement and drop.reason in _RETIRING
            ],
        )

    def _retire_unmade(self, run: int, page: Page, group: str) -> None:
        """What a table's mapping no longer gives loses that evidence; with no other, it retires."""
        connection = self.database.conn
        # These still follow: this reading only fetched no source, or had a higher threshold.
        drops = self.drops([Reason.KNOWN, Reason.UNSURE], page.title)
        following = {suggestion_id(d.item, d.statement) for d in drops if d.item and d.statement}
        stale = """key = :key AND page = :page AND part = :part AND run < :run
                   AND json_extract(evidence, '$.site') IS :site"""
        given = {"page": page.title, "site": page.site, "part": group, "run": run}
        for key in self.in_group(page.title, group, UNDECIDED):
            [(suggestion, is_made, has_other)] = connection.execute(
                f"""SELECT s.id, max(run = :run), max(rejection IS NULL AND NOT ({stale}))
                    FROM suggestions AS s JOIN supports USING (key) WHERE key = :key""",
                given | {"key": key},
            )
            if is_made or suggestion in following:
                continue
            if has_other:
                query = f"DELETE FROM supports WHERE {stale} AND rejection IS NULL"
                connection.execute(query, given | {"key": key})
                relist(connection, key)
            else:
                reason = "the table's mapping no longer gives it"
                Decisions(self.database).record(Decision(suggestion, State.RETIRED, TOOL, reason))

    def _replace_drops(self, run: int, findings: Findings, drops: Iterable[Drop]) -> None:
        page = findings.page
        self.database.conn.executemany(
            "DELETE FROM drops WHERE page = ? AND site = ? AND reader = ? AND run < ?",
            [(page.title, page.site or "", reader, run) for reader in findings.readers],
        )
        self.database.conn.executemany(_SAVE_DROP, [drop_row(d) | {"run": run} for d in drops])


def as_rejected(suggestion: Suggestion) -> Drop:
    """How a suggestion that comes again after its rejection is listed."""
    evidence = suggestion.supports[0].evidence
    return Drop(
        Reason.REJECTED, "an editor rejected it", evidence, suggestion.item, suggestion.statement
    )
