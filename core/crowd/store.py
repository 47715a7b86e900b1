"""Annotation jobs and their judgments, in the store."""

import secrets
from collections import defaultdict

from msgspec import json
from sqlite_utils import Database

from core.crowd.jobs import Answers, Job, Judgment, Rules, Topic, Unit
from core.crowd.results import Results, gather
from core.crowd.trust import Standing, standing
from core.errors import InputError
from core.suggestions.store.base import Part


class NoSuchJobError(InputError):
    """A name that no job has."""


class Jobs(Part):
    def add(self, job: Job) -> None:
        """A job never changes, so that its judgments keep their meaning."""
        with self.transaction() as connection:
            require_new(job.name, self.names())
            key = connection.execute(
                "INSERT INTO jobs VALUES (NULL, ?, ?, ?, ?, ?)",
                [job.name, job.language, text(job.rules), text(job.topics), secrets.token_hex()],
            ).lastrowid
            connection.executemany(
                "INSERT INTO units VALUES (?, ?, ?, ?)",
                ((key, place, bool(unit.gold), text(unit)) for place, unit in enumerate(job.units)),
            )

    def names(self) -> list[str]:
        """The newest first."""
        return [name for (name,) in self.database.execute("SELECT name FROM jobs ORDER BY id DESC")]

    def results(self, name: str, least: int | None = None) -> Results:
        """What trusted people found, where each unit of a sentence has `least` judgments."""
        job = StoredJob(self.database, name)
        return gather(*job.contents(), least or job.rules.judgments)


class StoredJob(Part):
    """One job, by name."""

    def __init__(self, database: Database, name: str) -> None:
        super().__init__(database)
        query = "SELECT id, language, rules, topics, secret FROM jobs WHERE name = ?"
        if not (row := database.execute(query, [name]).fetchone()):
            names = ", ".join(Jobs(database).names()) or "none; `wikiglean annotate` makes one"
            raise NoSuchJobError(f"there is no job {name!r} (jobs: {names})")
        self.name = name
        self.key: int = row[0]
        self.language: str = row[1]
        self.rules = json.decode(row[2], type=Rules)
        self.topics = json.decode(row[3], type=dict[str, Topic])
        self.secret: str = row[4]

    def unit(self, place: int) -> Unit:
        query = "SELECT body FROM units WHERE job = ? AND place = ?"
        return json.decode(self.database.execute(query, [self.key, place]).fetchone()[0], type=Unit)

    def places(self, is_gold: bool) -> list[int]:
        query = "SELECT place FROM units WHERE job = ? AND is_gold = ? ORDER BY place"
        return [place for (place,) in self.database.execute(query, [self.key, is_gold])]

    def standings(self) -> dict[str, Standing]:
        """Of everyone who has answered anything."""
        marks: dict[str, list[bool | None]] = defaultdict(list)
        query = "SELECT user, is_right FROM judgments WHERE job = ? ORDER BY user, id"
        for user, is_right in self.database.execute(query, [self.key]):
            marks[user].append(is_right)
        return {user: standing(own, self.rules) for user, own in marks.items()}

    def standing(self, user: str) -> Standing:
        query = "SELECT is_right FROM judgments WHERE job = ? AND user = ? ORDER BY id"
        marks = [is_right for (is_right,) in self.database.execute(query, [self.key, user])]
        return standing(marks, self.rules)

    def contents(self) -> tuple[Job, list[Judgment], dict[str, Standing]]:
        """The whole job, all its judgments whether they count or not, and their authors."""
        query = "SELECT body FROM units WHERE job = ? ORDER BY place"
        rows = self.database.execute(query, [self.key])
        units = tuple(json.decode(body, type=Unit) for (body,) in rows)
        query = "SELECT unit, user, answers FROM judgments WHERE job = ? ORDER BY id"
        judgments = [
            Judgment(unit, user, json.decode(answers, type=Answers))
            for unit, user, answers in self.database.execute(query, [self.key])
        ]
        job = Job(self.name, self.language, self.rules, self.topics, units)
        return job, judgments, self.standings()


def require_new(name: str, taken: list[str]) -> None:
    if name in taken:
        raise InputError(f"there is a job {name!r} already; choose another name")


def text(value: object) -> str:
    """A value as the store holds it."""
    return json.encode(value).decode()
