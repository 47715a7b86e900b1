"""Suggestions on which reviewers disagree, and who is more likely right."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from core.crowd.aggregate import Verdict, aggregate
from core.suggestions.model import State
from core.suggestions.standing import TOOL
from core.suggestions.store import Decision

_OPINIONS = {State.APPROVED: "right", State.ACCEPTED: "right", State.REJECTED: "wrong"}


class Dispute(NamedTuple):
    """Each reviewer's opinion, and the verdict, is "right" or "wrong"."""

    opinions: dict[str, str]
    verdict: Verdict[str]


def disputes(log: Iterable[Decision]) -> dict[str, Dispute]:
    """By suggestion, from the decision log, oldest first."""
    # What only one person has seen says nothing of their reliability.
    shared = {key: own for key, own in _opinions(log).items() if len(own) > 1}
    verdicts = aggregate(
        (key, user, opinion) for key, own in shared.items() for user, opinion in own.items()
    ).verdicts
    return {
        key: Dispute(own, verdicts[key])
        for key, own in shared.items()
        if len(set(own.values())) > 1
    }


def _opinions(log: Iterable[Decision]) -> dict[str, dict[str, str]]:
    """Each user's last word. An undo, by whoever, withdraws the decision that was in force."""
    opinions: dict[str, dict[str, str]] = defaultdict(dict)
    in_force: dict[str, str] = {}
    for decision in log:
        if decision.support:
            continue
        own, last = opinions[decision.suggestion], in_force.get(decision.suggestion, "")
        in_force[decision.suggestion] = decision.user
        if decision.state is State.PENDING:
            own.pop(last, None)
        elif decision.state in _OPINIONS and decision.user != TOOL:
            own[decision.user] = _OPINIONS[decision.state]
    return opinions
