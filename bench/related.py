"""How well `wikiglean related` agrees with people, on CNRec and Lee50, with TF-IDF beside it.

python -m bench.related [--kb INDEX] [--model NAME|FOLDER]

The encoder must be in the hub's cache already: nothing is fetched.
"""

import argparse
import csv
import json
import tarfile
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from click.testing import CliRunner
from sklearn.feature_extraction.text import TfidfVectorizer

from bench.data import DATA
from bot.cli import main as wikiglean
from bot.related.models import DEFAULT_MODEL

Ratings = dict[tuple[int, int], float]


def read_sets() -> dict[str, tuple[list[str], Ratings]]:
    with tarfile.open(DATA / "wikipedia" / "relatedness.tar.gz") as archive:
        files = {m.name: archive.extractfile(m).read() for m in archive if m.isfile()}
    news = [files[name].decode() for name in sorted(files) if "CNRec_RawText/" in name]
    pairs = csv.DictReader(files["cnrec/pairs.tsv"].decode().splitlines(), delimiter="\t")
    good = {(int(p["art1"]), int(p["art2"])): float(p["mean_good_recommendation"]) for p in pairs}
    paragraphs = files["lee50/lee.cor"].decode("latin-1").strip().split("\n")
    matrix = np.loadtxt(files["lee50/similarities0-1.txt"].decode().splitlines())
    alike = {pair: matrix[pair] for pair in combinations(range(len(paragraphs)), 2)}
    return {"CNRec": (news, good), "Lee50": (paragraphs, alike)}


def by_tfidf(texts: list[str]) -> np.ndarray:
    rows = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
    return (rows @ rows.T).toarray()


def by_command(texts: list[str], options: list[str]) -> np.ndarray:
    """The scores that the command prints; 0 for a pair that it leaves out."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "texts.jsonl")
        file.write_text("\n".join(json.dumps({"id": n, "text": t}) for n, t in enumerate(texts)))
        arguments = ["related", str(file), "--offline", "--json", "--top", str(len(texts))]
        no_default_index = {"XDG_DATA_HOME": folder, "WIKIGLEAN_KB": None}
        result = CliRunner().invoke(
            wikiglean, arguments + options, env=no_default_index, catch_exceptions=False
        )
    if result.exit_code:
        raise SystemExit(result.stderr)
    scores = np.zeros((len(texts), len(texts)))
    for record in map(json.loads, result.stdout.splitlines()):
        for other in record["related"]:
            scores[record["id"], other["id"]] = other["score"]
    return scores


def pearson(scores: np.ndarray, ratings: Ratings) -> float:
    return np.corrcoef([scores[pair] for pair in ratings], list(ratings.values()))[0, 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", help="an index of kb/union.json.gz")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    given = parser.parse_args()
    settings = {"no encoder": ["--no-model"], "encoder": ["--model", given.model]}
    if given.kb:
        settings |= {f"{name}, items": [*own, "--kb", given.kb] for name, own in settings.items()}
    for name, (texts, ratings) in read_sets().items():
        print(f"{name}: {len(texts)} texts, {len(ratings):,} pairs")
        print(f"  {pearson(by_tfidf(texts), ratings):.3f}  TF-IDF")
        for setting, options in settings.items():
            print(f"  {pearson(by_command(texts, options), ratings):.3f}  {setting}", flush=True)


if __name__ == "__main__":
    main()
