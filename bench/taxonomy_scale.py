"""Time and memory of `wikiglean taxonomy` on a generated graph the size of English Wikipedia's.

python -m bench.taxonomy_scale [--fraction 0.02]
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from core.taxonomy.backbone import BACKBONE

CATEGORIES, SUBCATEGORY_LINKS = 2_500_000, 7_500_000
PAGES, MEMBERSHIPS = 7_000_000, 40_000_000
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]
_WORDS = ["".join(parts) for parts in product(_SYLLABLES, repeat=3)]
_SETS_A_PLACE = 20
_AT_ONCE = 500_000


def category_names(count: int, random: np.random.Generator) -> list[str]:
    """Seven in ten are sets, over 20,000 heads; the others are topics or for maintenance."""
    heads = [*BACKBONE, *_WORDS[:20_000]]
    ranks = (len(heads) ** random.random(count)).astype(int) - 1
    modifiers = (3000 ** random.random(count)).astype(int)
    shapes = [
        *["{Head}s of {place}"] * 3,
        *["{place} {modifier} {head}s", "{Modifier} {head}s established in {place}"] * 2,
        "History of {place} {number}",
        "{place} {Modifier}",
        "{place} articles needing {modifier}",
    ]
    names: dict[str, None] = {}
    for number, (rank, modifier) in enumerate(zip(ranks.tolist(), modifiers.tolist(), strict=True)):
        head, word = heads[rank], _WORDS[-modifier]
        name = shapes[number % len(shapes)].format(
            head=head,
            Head=head.capitalize(),
            modifier=word,
            Modifier=word.capitalize(),
            place=_WORDS[number // _SETS_A_PLACE].capitalize(),
            number=number,
        )
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)


def lines(fraction: float) -> Iterator[str]:
    """Links join categories of one place or any two, so there are cycles; sizes are skewed."""
    random = np.random.default_rng(0)
    names = category_names(int(CATEGORIES * fraction), random)
    yield "type\tchild\tcategory\n"
    children = random.integers(len(names), size=int(SUBCATEGORY_LINKS * fraction))
    near = (children + random.integers(-5, 6, len(children))) % len(names)
    far = random.integers(len(names), size=len(children))
    parents = np.where(random.random(len(children)) < 0.5, near, far)
    for child, parent in zip(children.tolist(), parents.tolist(), strict=True):
        yield f"subcat\t{names[child]}\t{names[parent]}\n"
    total = int(MEMBERSHIPS * fraction)
    for start in range(0, total, _AT_ONCE):
        pages = np.arange(start, min(total, start + _AT_ONCE)) * PAGES // MEMBERSHIPS
        chosen = (len(names) * random.random(len(pages)) ** 3).astype(int)
        for page, category in zip(pages.tolist(), chosen.tolist(), strict=True):
            yield f"page\tGenerated page {page}\t{names[category]}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fraction", type=float, default=1.0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graph.tsv"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(lines(parser.parse_args().fraction))
        command = [sys.executable, "-m", "bot", "taxonomy", "--offline", "--json", str(path)]
        start = time.monotonic()
        no_index = os.environ | {"XDG_DATA_HOME": folder}
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True, env=no_index)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"{path.stat().st_size / 1e9:.2f} GB of TSV: {used.ru_utime + used.ru_stime:.0f} s of "
            f"CPU, {time.monotonic() - start:.0f} s on the clock, {used.ru_maxrss / 1e6:.2f} GB"
        )


if __name__ == "__main__":
    main()
