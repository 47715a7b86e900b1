"""Three models of how people err. Each is fitted to the judgments alone, by EM.

They give the probability of each of `Votes.candidates`, or a table of items by labels.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import digamma

Array = NDArray[Any]

_ROUNDS = 40
_ASSUMED_ACCURACY = 0.8  # of somebody of whom nothing is known
_ASSUMED_JUDGMENTS = 5  # how much that assumption weighs
_PERSON_PENALTY = 2
_ITEM_PENALTY = 8
_KINDS = 10
_STARTS = 3


class Votes:
    """Judgments as numbers from 0. A person's judgments of one item share one vote."""

    def __init__(self, items: Array, people: Array, labels: Array) -> None:
        self.item, self.person, self.label = items, people, labels
        self.items, self.people = int(items.max()) + 1, int(people.max()) + 1
        self.labels = max(2, int(labels.max()) + 1)
        _, pair, repeats = np.unique(
            items * self.people + people, return_inverse=True, return_counts=True
        )
        self.weight = (1 / repeats[pair]).astype(np.float32)
        given, self.candidate = np.unique(items * self.labels + labels, return_inverse=True)
        self.candidates = np.divmod(given, self.labels)  # each item with each label given to it

    @cached_property
    def counts(self) -> Array:
        """Items by labels."""
        counts: Array = self.summing(self.item, self.label, (self.items, self.labels)).toarray()
        return counts

    @property
    def shares(self) -> Array:
        return _normalised(self.counts)

    def summing(self, rows: Array, columns: Array, shape: tuple[int, int]) -> csr_matrix:
        """A matrix with each vote at its row and column."""
        return csr_matrix((self.weight, (rows, columns)), shape)

    def accuracies(self, probabilities: Array) -> Array:
        """How often each person is right, if the candidates have these probabilities."""
        right = np.bincount(self.person, self.weight * probabilities[self.candidate])
        judged = np.bincount(self.person, self.weight)
        return (right + _ASSUMED_ACCURACY * _ASSUMED_JUDGMENTS) / (judged + _ASSUMED_JUDGMENTS)


def by_accuracy(votes: Votes) -> Array:
    """Each person has one accuracy. One who does no better than chance has no say."""
    item, _ = votes.candidates
    starts = np.flatnonzero(np.diff(item, prepend=-1))
    not_given = votes.labels - np.bincount(item)
    accuracy = np.full(votes.people, _ASSUMED_ACCURACY)
    for _round in range(_ROUNDS):
        say = np.log(accuracy * (votes.labels - 1) / (1 - accuracy)).clip(min=0)
        scores = np.bincount(votes.candidate, votes.weight * say[votes.person])
        best = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - best[item])
        probabilities: Array = odds / (np.bincount(item, odds) + not_given * np.exp(-best))[item]
        accuracy = votes.accuracies(probabilities)
    return probabilities


def by_confusion(votes: Votes) -> Array:
    """People confuse labels in their own ways, and items mislead in theirs.

    The log odds of an answer, given the truth, are the person's term plus the item's, as in
    minimax entropy (Zhou and others, 2012). People are drawn towards their mean.
    """
    size, each = votes.labels, np.arange(len(votes.item))
    of_person = votes.summing(votes.person, each, (votes.people, len(each)))
    of_item = votes.summing(votes.item, each, (votes.items, len(each)))
    answered = np.eye(size, dtype=np.float32)[votes.label][:, None, :]
    habits = np.zeros((votes.people, size, size), np.float32)
    traps = np.zeros((votes.items, size, size), np.float32)

    def expected() -> Array:
        """Judgments by truths by answers."""
        return _normalised(np.exp(habits.take(votes.person, 0) + traps.take(votes.item, 0)))

    def step(owners: csr_matrix, truths: Array, offset: Array, penalty: float) -> Array:
        surprise = (truths[:, :, None] * (answered - expected())).reshape(len(each), -1)
        slope = (owners @ surprise).reshape(offset.shape) - penalty * offset
        change: Array = slope / ((owners @ truths)[:, :, None] / 2 + penalty)
        return change

    belief = votes.shares
    for _ in range(_ROUNDS // 2):
        truths = belief.take(votes.item, 0)
        for _ in range(2):
            habits += step(of_person, truths, habits - habits.mean(0), _PERSON_PENALTY)
            traps += step(of_item, truths, traps, _ITEM_PENALTY)
        evidence = of_item @ np.log(expected()[each, :, votes.label])
        belief = _softmax(evidence + np.log(belief.mean(0) + 1e-6))
    return _normalised(belief * (votes.counts + 0.5))


def by_kinds(votes: Votes) -> Array:
    """A label has several kinds of item, so people who err together are not counted in full.

    This follows enhanced Bayesian classifier combination (Li, Rubinstein and Cohn, 2019).
    """
    size, shares = votes.labels, votes.shares
    answers = votes.summing(
        votes.item, votes.person * size + votes.label, (votes.items, votes.people * size)
    )
    assumed = np.where(np.eye(size), _ASSUMED_ACCURACY, (1 - _ASSUMED_ACCURACY) / (size - 1))
    prior = (_ASSUMED_JUDGMENTS * assumed[:, :, None]).astype(np.float32)
    label_sizes = shares.sum(0)[:, None] + 1e-6
    total = np.zeros_like(shares)
    for seed in range(_STARTS):
        split = np.random.default_rng(seed).dirichlet(np.ones(_KINDS), shares.shape)
        belief = (shares[:, :, None] * split.astype(np.float32)).reshape(votes.items, -1)
        for _ in range(_ROUNDS):
            tables = (answers.T @ belief).reshape(votes.people, size, size, _KINDS) + prior
            logs = digamma(tables) - digamma(tables.sum(1, keepdims=True))
            sizes = _normalised(belief.sum(0).reshape(size, _KINDS) + 0.1) * label_sizes
            belief = _softmax(answers @ logs.reshape(-1, size * _KINDS) + np.log(sizes).ravel())
        total += belief.reshape(-1, size, _KINDS).sum(2)
    return total / _STARTS


def _normalised(values: Array) -> Array:
    # A product sums a short last axis several times faster than `sum` does.
    rows = values.reshape(-1, values.shape[-1])
    sums = rows @ np.ones(rows.shape[1], rows.dtype)
    shares: Array = (rows / sums[:, None]).reshape(values.shape)
    return shares


def _softmax(logs: Array) -> Array:
    # The floor keeps clear of subnormal numbers, which are slow.
    return _normalised(np.exp((logs - logs.max(1, keepdims=True)).clip(min=-60)))
