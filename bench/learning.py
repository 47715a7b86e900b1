"""A simulated review, with and without learning: `python -m bench.learning --help`.

Editors take the head of the real queue, one suggestion at a time. They answer as the gold does for
its pattern, but wrongly one time in ten; one of them is a vandal, who always says the opposite.
"""

import random
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import click
from msgspec.structs import replace

from bench.learning_data import Judged, judged_patterns
from core.learning.learn import learn
from core.suggestions.model import State
from core.suggestions.store import Decision, Filters, Store
from core.suggestions.store.queue import Place
from core.suggestions.thresholds import DEFAULT_MIN_CONFIDENCE

HONEST, VANDAL = ("A", "B", "C", "D", "E"), "vandal"
SLIPS = 0.1
LEARN_EVERY = 250  # decisions
LOOKS = 3  # at a held group; if most are approved it is released
SHARES = (0.5, 0.8, 0.9, 0.95)

Shown = list[bool]  # whether each was right


@dataclass
class Review:
    store: Store
    truth: dict[str, bool]
    chance: random.Random
    refits: bool
    shown: Shown = field(default_factory=list)
    looked_at: set[int] = field(default_factory=set)

    def run(self) -> Shown:
        """Until the queue is empty. What is looked at in a held group counts as shown."""
        while (
            is_kept := self._decide(Filters(), self.chance.choice([*HONEST, VANDAL]))
        ) is not None:
            if not is_kept:
                self._look_at_holds()
        return self.shown

    def _decide(self, filters: Filters, user: str) -> bool | None:
        entries, _ = self.store.queue.page(filters, 1, Place())
        if not entries:
            return None
        is_right = self.truth[entries[0].id]
        is_kept = is_right != (user == VANDAL or self.chance.random() < SLIPS)
        state = State.APPROVED if is_kept else State.REJECTED
        self.store.decisions.record(Decision(entries[0].id, state, user))
        self.shown.append(is_right)
        if self.refits and len(self.shown) % LEARN_EVERY == 0:
            learn(self.store)
        return is_kept

    def _look_at_holds(self) -> None:
        for hold in self.store.holds.all():
            if hold.id not in self.looked_at:
                self.looked_at.add(hold.id)
                held = Filters(states=[State.HELD], lots=[hold.name.removeprefix("lot:")])
                user = self.chance.choice(HONEST)
                answers = [self._decide(held, user) for _ in range(LOOKS)]
                is_held = hold.id in (each.id for each in self.store.holds.all())
                if is_held and answers.count(True) > answers.count(False):
                    self.store.holds.release(hold.id, user)
                if answers.count(False) <= answers.count(True):
                    self.looked_at.remove(hold.id)


def fill(store: Store, patterns: list[Judged], threshold: float) -> dict[str, bool]:
    """Save the suggestions at or above a threshold, and say which are right."""
    truth: dict[str, bool] = {}
    store.database.execute("PRAGMA synchronous = OFF")
    with store.runs.transaction():
        run = store.runs.start("out of fold")
        for pattern in patterns:
            findings = pattern.findings.model()
            sure = tuple(s for s in findings.suggestions if s.confidence >= threshold)
            store.runs.save(run, replace(findings, suggestions=sure))
            truth |= {s.id: pattern.is_right or truth.get(s.id, False) for s in sure}
    return truth


def simulate(patterns: list[Judged], threshold: float, seed: int | None, refits: bool) -> Shown:
    """With no seed, nothing is learned: the queue is shown as it first stands."""
    with TemporaryDirectory() as folder, Store.open(Path(folder, "store"), create=True) as store:
        truth = fill(store, patterns, threshold)
        if seed is not None:
            return Review(store, truth, random.Random(seed), refits).run()
        entries, _ = store.queue.page(Filters(), len(truth), Place())
        return [truth[entry.id] for entry in entries]


def wrong_until(shown: Shown, right: int) -> int | None:
    """How many wrong ones are shown before so many right ones are; None if they never are."""
    places = [place for place, is_right in enumerate(shown) if is_right]
    return places[right - 1] + 1 - right if right <= len(places) else None


def report(name: str, runs: list[Shown], plain: Shown) -> None:
    total = sum(plain)
    click.echo(name)
    for share in SHARES:
        counts = [wrong_until(shown, round(share * total)) for shown in runs]
        reached = [count for count in counts if count is not None]
        mean = f"{fmean(reached):.0f}" if len(reached) == len(runs) else "not always reached"
        before = wrong_until(plain, round(share * total))
        click.echo(f"  by {share:.0%} of the right: {mean} wrong {counts}; without, {before}")
    rights = [sum(shown) for shown in runs]
    wrong = fmean(len(shown) - right for shown, right in zip(runs, rights, strict=True))
    without = fmean(wrong_until(plain, right) or 0 for right in rights)
    ending = f"{fmean(rights) / total:.1%} of the right, {wrong:.0f} wrong; without, {without:.0f}"
    click.echo(f"  when the queue is empty: {ending} (ratio {wrong / without:.2f})")


@click.command(help=__doc__)
@click.option("--min-confidence", default=DEFAULT_MIN_CONFIDENCE, show_default=True)
@click.option("--seeds", default=3, show_default=True)
def main(min_confidence: float, seeds: int) -> None:
    patterns = judged_patterns()
    plain = simulate(patterns, min_confidence, None, False)
    wrong = plain.count(False)
    click.echo(f"{len(plain):,} suggestions, of which {wrong:,} are wrong")
    for name, refits in (("holds alone", False), ("holds and refitting", True)):
        report(name, [simulate(patterns, min_confidence, n, refits) for n in range(seeds)], plain)


if __name__ == "__main__":
    main()
