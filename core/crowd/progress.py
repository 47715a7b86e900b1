"""How far a job has come, and how well its annotators agree."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from msgspec import Struct

from core.crowd.jobs import Job, Judgment
from core.crowd.trust import Standing, Status


class Agreement(Struct, frozen=True):
    """The share of pairs of answers to one phrase that agree, and Krippendorff's alpha.

    Alpha is None when every answer is the same, since chance would then do as well.
    """

    share: float
    alpha: float | None


class Progress(Struct, frozen=True):
    """Gold units are no part of it. `discarded` are the judgments of people who lost trust."""

    units: int
    complete: int
    needed: int
    judgments: int
    discarded: int
    people: int
    agreement: Agreement | None


def counted(
    job: Job, judgments: Iterable[Judgment], people: Mapping[str, Standing]
) -> dict[int, list[Judgment]]:
    """The judgments of trusted people, by unit, without those of gold."""
    by_unit: dict[int, list[Judgment]] = defaultdict(list)
    for judgment in judgments:
        if people[judgment.user].status is Status.TRUSTED and not job.units[judgment.unit].gold:
            by_unit[judgment.unit].append(judgment)
    return dict(by_unit)


def progress(job: Job, judgments: Iterable[Judgment], people: Mapping[str, Standing]) -> Progress:
    by_unit = counted(job, judgments, people).values()
    units, each = sum(not unit.gold for unit in job.units), job.rules.judgments
    return Progress(
        units=units,
        complete=sum(len(own) >= each for own in by_unit),
        needed=units * each,
        judgments=sum(min(len(own), each) for own in by_unit),
        discarded=sum(own.judged for own in people.values() if own.status is not Status.TRUSTED),
        people=sum(own.status is Status.TRUSTED for own in people.values()),
        agreement=agreement(
            answers for own in by_unit for answers in zip(*(j.answers for j in own), strict=True)
        ),
    )


def agreement(phrases: Iterable[Sequence[Hashable]]) -> Agreement | None:
    """From the answers given to each phrase; None until some phrase has two."""
    totals: Counter[Hashable] = Counter()
    agreeing = 0.0
    for answers in phrases:
        if len(answers) > 1:
            totals.update(answers)
            agreeing += sum(answers.count(answer) - 1 for answer in answers) / (len(answers) - 1)
    if not (count := totals.total()):
        return None
    share = agreeing / count
    chance = sum(n * (n - 1) for n in totals.values()) / (count * (count - 1))
    return Agreement(share, (share - chance) / (1 - chance) if len(totals) > 1 else None)
