"""From a job's judgments to labelled sentences. The frame emerges from the roles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from core.crowd.aggregate import Verdict, aggregate
from core.crowd.jobs import Answers, Job, Judgment, Topic, Unit
from core.crowd.progress import Progress, counted, progress
from core.crowd.trust import Standing
from core.documents.model import Span
from core.readers.prose.labelled import Labelled

Roles = dict[str, list[Span]]


class Annotator(Struct, frozen=True):
    """`reliability` is estimated from the work, not from gold, and only for those who count."""

    standing: Standing
    reliability: float | None


class GoldRecord(Struct, frozen=True):
    """How people fared on a gold unit. One that most of them miss may be wrong itself."""

    text: str
    asked: int
    missed: int


class Results(Struct, frozen=True):
    """`unsettled` counts the sentences that were judged but left out for disagreement."""

    labelled: list[Labelled]
    unsettled: int
    progress: Progress
    people: dict[str, Annotator]
    gold: list[GoldRecord]


def gather(
    job: Job, judgments: Sequence[Judgment], people: Mapping[str, Standing], least: int
) -> Results:
    """A sentence is given once all its rival frames are settled, as they decide each other."""
    by_unit = counted(job, judgments, people)
    verdicts, reliability = aggregate(
        ((place, number), judgment.user, answer)
        for place, own in by_unit.items()
        for judgment in own
        for number, answer in enumerate(judgment.answers)
    )
    sentences: dict[str, list[int]] = defaultdict(list)
    for place, unit in enumerate(job.units):
        sentences[unit.text].append(place)
    labelled: list[Labelled] = []
    unsettled = 0
    for places in sentences.values():
        if all(len(by_unit.get(place, ())) >= least for place in places):
            units = [job.units[place] for place in places]
            found = [_settled(place, by_unit[place], verdicts) for place in places]
            if all(found):
                labelled += _labelled(job, units, list(map(_roles, units, found)))
            else:
                unsettled += 1
    annotators = {user: Annotator(own, reliability.get(user)) for user, own in people.items()}
    records = _gold_records(job, judgments)
    return Results(labelled, unsettled, progress(job, judgments, people), annotators, records)


def _settled(
    place: int,
    judgments: Sequence[Judgment],
    verdicts: Mapping[tuple[int, int], Verdict[str | None]],
) -> Answers:
    """A unit's answers; none if people differ on a phrase and no answer is likelier than not."""
    answers = []
    for number, given in enumerate(zip(*(own.answers for own in judgments), strict=True)):
        role, confidence = verdicts[place, number]
        if len(set(given)) > 1 and round(confidence, 3) <= 0.5:
            return ()
        answers.append(role)
    return tuple(answers)


def _roles(unit: Unit, answers: Answers) -> Roles:
    roles: Roles = {role: [] for question in unit.questions for role in question.roles}
    for question, role in zip(unit.questions, answers, strict=True):
        if role is not None:
            roles[role].append(question.span)
    return roles


def _labelled(job: Job, units: Sequence[Unit], roles: Sequence[Roles]) -> Iterator[Labelled]:
    """Where a frame holds, the stray roles of its rivals at that trigger are cleared."""
    holding = [_holds(job.topics[unit.frame], own) for unit, own in zip(units, roles, strict=True)]
    taken = {unit.trigger for unit, holds in zip(units, holding, strict=True) if holds}
    for unit, own, holds in zip(units, roles, holding, strict=True):
        has_lost = not holds and unit.trigger in taken
        kept = {role: [] if has_lost else spans for role, spans in own.items()}
        yield Labelled(unit.text, unit.frame, kept, job.language)


def _holds(topic: Topic, roles: Roles) -> bool:
    return any(all(roles.get(role) for role in needed) for needed in topic.needs)


def _gold_records(job: Job, judgments: Sequence[Judgment]) -> list[GoldRecord]:
    misses: dict[int, list[bool]] = defaultdict(list)
    for judgment in judgments:
        if gold := job.units[judgment.unit].gold:
            misses[judgment.unit].append(judgment.answers != gold.answers)
    return [GoldRecord(job.units[n].text, len(own), sum(own)) for n, own in sorted(misses.items())]
