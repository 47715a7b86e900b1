"""Aggregation on seven public benchmarks and on the thesis's judgments, beside its peers.

python -m bench.crowd [--crowd-kit VENV/bin/python] [--shuffle SEED]
"""

import argparse
import json
import subprocess
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import mean

from bench.data import DATA
from core.compression import open_compressed
from core.crowd.aggregate import aggregate

DRAWS = 50

Judgments = list[tuple[str, str, str]]
Gold = dict[str, set[str]]
Answers = dict[str, list[str]]  # several where a method cannot choose
Scores = tuple[float, float]  # accuracy, CPU seconds


def records(name: str) -> list[dict]:
    with open_compressed(DATA / "text" / "crowd" / f"{name}.jsonl.gz") as stream:
        return list(map(json.loads, stream))


def benchmarks() -> dict[str, tuple[Judgments, Gold]]:
    sets: dict[str, tuple[Judgments, Gold]] = defaultdict(lambda: ([], {}))
    for record in records("benchmarks"):
        (judgments, gold), item = sets[record["set"]], str(record["item"])
        judgments += [(item, str(worker), str(label)) for worker, label in record["judgments"]]
        if record["gold"] is not None:
            gold[item] = {str(record["gold"])}
    return sets


def thesis() -> dict[str, tuple[Judgments, Gold]]:
    """The platform's trust scores come from the gold, so they are not used."""
    sets: dict[str, tuple[Judgments, Gold]] = defaultdict(lambda: ([], {}))
    for record in records("thesis-judgments"):
        (judgments, gold), item = sets[record["job"]], f"{record['unit']} {record['question']}"
        judgments.append((item, str(record["worker"]), record["answer"]))
        if record["gold"]:
            gold[item] = set(record["gold"])
    return sets


def majority(judgments: Judgments) -> Answers:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for item, _, label in judgments:
        votes[item][label] += 1
    return {
        item: [label for label in own if own[label] == max(own.values())]
        for item, own in votes.items()
    }


def accuracy(answers: Answers, gold: Gold) -> float:
    """A tie scores what a draw by lot would on average."""
    return mean(mean(label in gold[item] for label in answers[item]) for item in gold)


def ours(judgments: Judgments, gold: Gold) -> tuple[Scores, float]:
    start = time.process_time()
    verdicts = aggregate(judgments).verdicts
    seconds = time.process_time() - start
    answers = {item: [verdict.label] for item, verdict in verdicts.items()}
    return (accuracy(answers, gold), seconds), mean(verdicts[item].confidence for item in gold)


def crowd_kit(python: str, judgments: Judgments, gold: Gold) -> dict[str, Scores]:
    command = [python, Path(__file__).with_name("crowd_peer.py")]
    output = subprocess.check_output(command, input=json.dumps(judgments), text=True)
    return {
        name: (accuracy({item: [label] for item, label in labels.items()}, gold), seconds)
        for name, (labels, seconds) in json.loads(output).items()
    }


def report(sets: dict[str, tuple[Judgments, Gold]], python: str | None, seed: int | None) -> None:
    table: dict[str, list[Scores]] = defaultdict(list)
    for name, (judgments, gold) in sets.items():
        if seed is not None:
            Random(seed).shuffle(judgments)
        own, confidence = ours(judgments, gold)
        scores = {"ours": own, "majority": (accuracy(majority(judgments), gold), 0.0)}
        scores |= crowd_kit(python, judgments, gold) if python else {}
        for method, score in scores.items():
            table[method].append(score)
        cells = "  ".join(f"{method} {score:.4f}" for method, (score, _) in scores.items())
        print(f"{name:17}{len(gold):6} with gold  {cells}  our mean confidence {confidence:.3f}")
    sizes = [len(gold) for _, gold in sets.values()]
    for method, rows in table.items():
        right = sum(score * size for (score, _), size in zip(rows, sizes, strict=True))
        speed = f", {seconds:.1f} s of CPU" if (seconds := sum(row[1] for row in rows)) else ""
        average = mean(score for score, _ in rows)
        print(f"{method}: mean {average:.4f}, {right:.1f} of {sum(sizes)} right{speed}")


def thinned(judgments: Judgments, random: Random) -> Judgments:
    """At most three judgments of each item, drawn by lot."""
    seen: Counter[str] = Counter()
    kept = []
    for judgment in random.sample(judgments, len(judgments)):
        seen[judgment[0]] += 1
        if seen[judgment[0]] <= 3:
            kept.append(judgment)
    return kept


def report_thinned(sets: dict[str, tuple[Judgments, Gold]]) -> None:
    """Gold questions were put to everybody, so they have far more judgments than real work has."""
    right = {"ours": 0.0, "majority": 0.0}
    for judgments, gold in sets.values():
        for draw in range(DRAWS):
            few = thinned(judgments, Random(draw))
            right["ours"] += ours(few, gold)[0][0] * len(gold)
            right["majority"] += accuracy(majority(few), gold) * len(gold)
    asked = DRAWS * sum(len(gold) for _, gold in sets.values())
    for method, count in right.items():
        print(f"{method}, with three judgments a question, {DRAWS} draws: {count / asked:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowd-kit", metavar="PYTHON", help="a Python that has crowd-kit")
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="reorder the judgments")
    options = parser.parse_args()
    for sets in (benchmarks(), thesis()):
        report(sets, options.crowd_kit, options.shuffle)
    report_thinned(thesis())


if __name__ == "__main__":
    main()
