"""Hands one person their units, one at a time, and takes their answers."""

from collections.abc import Callable
from math import ceil
from random import Random
from time import time
from typing import NamedTuple

from core.crowd.jobs import Answers, Gold, Unit
from core.crowd.store import StoredJob, text
from core.crowd.trust import Standing, Status, is_test_due
from core.errors import InputError, WikigleanError
from core.suggestions.store.base import now

LEASE = 600  # seconds for which a unit that was handed out counts as being judged

_NEXT_WORK = """
    SELECT place FROM units WHERE job = :job AND NOT is_gold
    AND NOT EXISTS (SELECT 1 FROM judgments WHERE job = :job AND unit = place AND user = :user)
    AND :needed > (
        SELECT count(*) FROM judgments WHERE job = :job AND unit = place
        AND +user NOT IN (SELECT value FROM json_each(:untrusted))
    ) + (SELECT count(*) FROM handouts WHERE job = :job AND unit = place AND shown > :since)
    ORDER BY place LIMIT 1"""


class OutOfTurnError(WikigleanError):
    """An answer to a unit that is not before the person, as from a second tab."""


class TooFastError(WikigleanError):
    """An answer that came before the sentence could have been read."""

    def __init__(self, seconds: int) -> None:
        super().__init__(f"read the sentence first; wait {seconds} s")
        self.seconds = seconds


class Turn(NamedTuple):
    """`number` counts the person's answers, so it tells nothing of the unit.

    `roles` are those of the unit, in this person's order. `wait` is the time still to be spent.
    """

    number: int
    unit: Unit
    roles: list[str]
    wait: float


class Desk:
    def __init__(self, job: StoredJob, user: str, clock: Callable[[], float] = time) -> None:
        self._job, self._user, self._clock = job, user, clock
        self._seed = f"{job.secret} {user}"
        self._own = {"job": job.key, "user": user}

    def turn(self) -> Turn | None:
        """The unit before the person, which stays until it is answered; None if there is none."""
        with self._job.transaction():
            person = self._job.standing(self._user)
            if not (handout := self._handout() or self._hand_out(person)):
                return None
        place, shown = handout
        unit = self._job.unit(place)
        roles = sorted({role for question in unit.questions for role in question.roles})
        Random(f"{self._seed} roles {place}").shuffle(roles)
        return Turn(person.tested + person.judged, unit, roles, self._wait(shown))

    def answer(self, number: int, answers: Answers) -> Gold | None:
        """Record the answers to a turn. Only now does the person learn whether it was gold."""
        with self._job.transaction() as connection:
            person, handout = self._job.standing(self._user), self._handout()
            if not handout or number != person.tested + person.judged:
                raise OutOfTurnError("that sentence is not the one before you")
            place, shown = handout
            unit = self._job.unit(place)
            if not unit.takes(answers):
                raise InputError("give one of its choices for each phrase")
            if wait := self._wait(shown):
                raise TooFastError(ceil(wait))
            is_right = answers == unit.gold.answers if unit.gold else None
            connection.execute(
                "INSERT INTO judgments VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                [self._job.key, place, self._user, text(answers), is_right, now()],
            )
            connection.execute("DELETE FROM handouts WHERE job = :job AND user = :user", self._own)
        return unit.gold

    def _wait(self, shown: float) -> float:
        return max(0.0, shown + self._job.rules.seconds - self._clock())

    def _handout(self) -> tuple[int, float] | None:
        query = "SELECT unit, shown FROM handouts WHERE job = :job AND user = :user"
        row: tuple[int, float] | None = self._job.database.execute(query, self._own).fetchone()
        return row

    def _hand_out(self, person: Standing) -> tuple[int, float] | None:
        place = self._choose(person)
        if place is not None:
            self._job.database.execute(
                "INSERT INTO handouts VALUES (:job, :user, :unit, :shown)",
                self._own | {"unit": place, "shown": self._clock()},
            )
        return self._handout()

    def _choose(self, person: Standing) -> int | None:
        """Nobody is tested when there is no work for them."""
        job = self._job
        if person.status in (Status.FAILED, Status.UNTRUSTED) or person.judged >= job.rules.cap:
            return None
        work, gold = self._next_work(), job.places(is_gold=True)
        size = len(job.places(is_gold=False))
        if work is None or not is_test_due(person, job.rules, len(gold), size, self._seed):
            return work
        Random(f"{self._seed} gold").shuffle(gold)
        return gold[person.tested]

    def _next_work(self) -> int | None:
        people = self._job.standings()
        untrusted = [user for user, own in people.items() if own.status is not Status.TRUSTED]
        given = {
            "needed": self._job.rules.judgments,
            "untrusted": text(untrusted),
            "since": self._clock() - LEASE,
        }
        row = self._job.database.execute(_NEXT_WORK, self._own | given).fetchone()
        return int(row[0]) if row else None
