"""The trained classifiers as plain weights, and the pairs of phrases that they judge.

A linear role classifier scores each phrase, and a linear frame classifier the words between two.
Boosted trees weigh both, with the rules' scores, into the probability that the statement is made.
"""

import gzip
import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from core.errors import InputError
from core.models import Trees
from core.readers.prose.features import View
from core.readers.prose.frames import Frame
from core.readers.prose.parts import TIMES, Part
from core.readers.prose.patterns import Template
from core.readers.prose.rules import Reading, can_fill, looks_fit
from core.readers.prose.sorts import sorts_of_role

Weights = dict[str, float]
BROAD_SORTS = {
    "person": {"person"},
    "place": {"place"},
    "organisation": {"organisation", "school", "party", "team"},
}
_HOPELESS = 0.002  # a pair whose roles together are less likely is not judged
_MOST_FILLERS = 12  # of one role in one sentence


class Linear(Struct, frozen=True):
    """The linear classifiers: by `frame role` or broad sort, and by `frame subject property value`."""

    roles: dict[str, Weights]
    paths: dict[str, Weights]


class Model(Struct, frozen=True):
    """What `wikiglean train` writes."""

    language: str
    linear: Linear
    trees: Trees

    def covers(self, frame: Frame, template: Template) -> bool:
        return statement_key(frame, template) in self.linear.paths


class Evoked(NamedTuple):
    """A frame in a sentence: where its triggers and hints are, and what the rules made of it."""

    frame: Frame
    triggers: list[int]
    readings: list[Reading]


class Pair(NamedTuple):
    subject: Part
    value: Part
    features: dict[str, float]


def statement_key(frame: Frame, template: Template) -> str:
    return f"{frame.name} {template.subject} {template.property} {template.value}"


def probability(weights: Weights, features: Iterable[str]) -> float:
    logit = sum(filter(None, map(weights.get, features)))
    return 1 / (1 + math.exp(-max(logit, -30)))


def role_rows(view: View, evoked: Evoked, role: str) -> dict[Part, list[str]]:
    """The features of each phrase that might fill a role."""
    kinds = evoked.frame.roles[role]
    takes_time = not TIMES.isdisjoint(kinds)
    return {
        part: view.of_role(part, evoked.triggers, _rule_score(evoked, role, part))
        for part in view.sentence.phrases
        if part.tag != "definite" and (part.tag in TIMES if takes_time else can_fill(part, kinds))
    }


def _rule_score(evoked: Evoked, role: str, part: Part) -> float:
    return max((reading.score(role, part) for reading in evoked.readings), default=0)


def broad_sort(kinds: frozenset[str]) -> str:
    """One of the three sorts that all frames learn together, or the empty string."""
    return next(
        (sort for sort in BROAD_SORTS if not sorts_of_role(kinds).isdisjoint(BROAD_SORTS[sort])), ""
    )


def role_probabilities(view: View, evoked: Evoked, role: str, linear: Linear) -> dict[Part, float]:
    weights = linear.roles[f"{evoked.frame.name} {role}"]
    found = {p: probability(weights, row) for p, row in role_rows(view, evoked, role).items()}
    return {part: found[part] for part in sorted(found, key=lambda p: -found[p])[:_MOST_FILLERS]}


def pairs(view: View, evoked: Evoked, template: Template, linear: Linear) -> Iterator[Pair]:
    """The pairs of phrases that may make a statement, each with its features for the trees."""
    values = role_probabilities(view, evoked, template.value, linear)
    if max(values.values(), default=0) < 5 * _HOPELESS:
        return
    subjects = role_probabilities(view, evoked, template.subject, linear)
    key = statement_key(evoked.frame, template)
    subject_best, value_best = _best_of_kin(subjects), _best_of_kin(values)
    paths = {
        (subject, value): probability(linear.paths[key], view.of_pair(subject, value))
        for subject in subjects
        for value in values
        if subject.referent != value.referent
        and subject_best[subject] * value_best[value] > _HOPELESS
    }
    rules = {pair: _rule_pair(evoked, template, *pair) for pair in paths}
    wholes = {(s, v): path * subjects[s] * values[v] for (s, v), path in paths.items()}
    grouped = [
        (name, _best_of_group(s))
        for name, s in (("path", paths), ("rule", rules), ("whole", wholes))
    ]
    sides = {
        (side, part): _side(side, part, own, best, evoked, role)
        | _rivalry(side, part, view, evoked.frame, role, linear)
        | view.traits(part, side)
        for side, role, own, best, used in (
            ("subject", template.subject, subjects, subject_best, {pair[0] for pair in paths}),
            ("value", template.value, values, value_best, {pair[1] for pair in paths}),
        )
        for part in used
    }
    for subject, value in paths:
        whole = wholes[subject, value]
        features = {
            key: 1.0,
            "path": paths[subject, value],
            "rule": rules[subject, value],
            "whole": whole,
            **{f"{name} of group": best[subject.referent, value.head] for name, best in grouped},
            "rival subject": max(
                (
                    w
                    for (s, v), w in wholes.items()
                    if v is value and s.referent != subject.referent
                ),
                default=0,
            )
            - whole,
            "rival value": max(
                (w for (s, v), w in wholes.items() if s is subject and v.head != value.head),
                default=0,
            )
            - whole,
            "reversed": wholes.get((value, subject), 0),
            **sides["subject", subject],
            **sides["value", value],
            **view.between(subject, value),
        }
        yield Pair(subject, value, features)


def _side(
    side: str,
    part: Part,
    own: dict[Part, float],
    best: dict[Part, float],
    evoked: Evoked,
    role: str,
) -> dict[str, float]:
    return {
        f"{side} role": own[part],
        f"{side} role of group": best[part],
        f"{side} role behind": max(own.values()) - best[part],
        f"{side} rule": _rule_score(evoked, role, part),
        f"{side} fit": looks_fit(part, evoked.frame.roles[role]),
        f"{side} from trigger": min((part.index - at for at in evoked.triggers), key=abs),
    }


def _rivalry(
    side: str, part: Part, view: View, frame: Frame, role: str, linear: Linear
) -> dict[str, float]:
    """Whether a phrase is of the role's sort, and whether another frame has a better claim."""
    weights = linear.roles.get(broad_sort(frame.roles[role]))
    others = (score for (name, _), score in view.claims[part].items() if name != frame.name)
    return {
        f"{side} sort": probability(weights, view.context(part))
        if weights and part.tag == "name"
        else 1,
        f"{side} claimed": max(others, default=0),
    }


def _rule_pair(evoked: Evoked, template: Template, subject: Part, value: Part) -> float:
    scores = (
        r.score(template.subject, subject) * r.score(template.value, value) for r in evoked.readings
    )
    return max(scores, default=0)


def _best_of_kin(scores: dict[Part, float]) -> dict[Part, float]:
    """For each phrase, the best score of any that stands for the same thing or is listed with it."""
    return {
        part: max(
            s for p, s in scores.items() if p.referent == part.referent or p.head == part.head
        )
        for part in scores
    }


def _best_of_group(scores: dict[tuple[Part, Part], float]) -> dict[tuple[int, int], float]:
    best: dict[tuple[int, int], float] = {}
    for (subject, value), score in scores.items():
        key = subject.referent, value.head
        best[key] = max(score, best.get(key, 0))
    return best


def judge(model: Model, found: Sequence[Pair]) -> list[float]:
    return model.trees.probabilities([pair.features for pair in found]) if found else []


def read_model(path: Path) -> Model:
    try:
        return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=Model)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise InputError(f"{path} is not a model from `wikiglean train`: {error}") from error


def write_model(model: Model, path: Path) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(model), mtime=0))
