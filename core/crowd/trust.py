"""Who is trusted, and when they are tested."""

from collections.abc import Sequence
from enum import StrEnum
from math import ceil
from random import Random

from msgspec import Struct

from core.crowd.jobs import Rules

PASS_MARK = 0.70
FLOOR = 0.65
_LEAST_BLOCK = 5  # at most one unit in so many is gold


class Status(StrEnum):
    QUIZ = "quiz"
    FAILED = "failed"  # the quiz
    TRUSTED = "trusted"
    UNTRUSTED = "untrusted"


class Standing(Struct, frozen=True):
    """One person in one job: gold units answered, those that were right, and other units."""

    status: Status
    tested: int
    right: int
    judged: int


def standing(marks: Sequence[bool | None], rules: Rules) -> Standing:
    """From a person's answers in order: whether each was right, or None if it was not gold."""
    tests = [mark for mark in marks if mark is not None]
    if len(tests) < rules.quiz:
        status = Status.QUIZ
    elif _share(tests[: rules.quiz]) < PASS_MARK:
        status = Status.FAILED
    else:
        status = Status.UNTRUSTED if _share(tests) < FLOOR else Status.TRUSTED
    return Standing(status, len(tests), sum(tests), len(marks) - len(tests))


def is_test_due(person: Standing, rules: Rules, gold: int, work: int, seed: str) -> bool:
    """Whether a person's next unit is one of the job's `gold` units.

    After the quiz the rest of them are spread over all that the person may do, one to a block,
    at a place in it that cannot be foreseen without the seed.
    """
    if person.tested >= gold or person.status is Status.QUIZ:
        return person.status is Status.QUIZ
    between = max(_LEAST_BLOCK - 1, ceil(min(rules.cap, work) / (gold - rules.quiz)))
    block = person.tested - rules.quiz
    return person.judged >= block * between + Random(f"{seed} {block}").randrange(between)


def _share(tests: Sequence[bool]) -> float:
    return sum(tests) / len(tests) if tests else 1.0
