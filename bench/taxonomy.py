"""Page types against Wikidata's, and the samples that were labelled.

python -m bench.taxonomy INDEX            the 963 pages, and the labelled samples' figures
python -m bench.taxonomy INDEX --sample   print the samples, to be labelled
"""

import argparse
import csv
import gzip
import random
import zlib
from collections import Counter
from pathlib import Path

from bench.data import DATA
from core.kb import KnowledgeBase
from core.taxonomy.backbone import BACKBONE
from core.taxonomy.build import Taxonomy, build_taxonomy
from core.taxonomy.sources import read_graph

KNOWN_TYPES = DATA / "wikipedia" / "enwiki-categories-vs-wikidata-types.tsv.gz"
INDIA = DATA / "wikipedia" / "enwiki-category-graph-india.tsv.gz"
LABELS = Path(__file__).with_name("taxonomy_labels.tsv")
_SEED = 10
_STEPS = 2
_ENTITY = "Q35120"


def known_types() -> dict[str, set[str]]:
    """The answers. The taxonomy's own reader takes only the titles and categories of that file."""
    with gzip.open(KNOWN_TYPES, "rt", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {
            row["title"]: {*row["P31"].split("|"), *row["P106"].split("|")} - {""} for row in rows
        }


def is_near(item: str, known: set[str], kb: KnowledgeBase) -> bool:
    """A known class, or one within two P279 steps above or below one and not near the root."""
    if item in known:
        return True
    closures = kb.superclasses([item, *known])
    tops = {entry.item for entry in BACKBONE.values() if not entry.parent}
    if item in tops or closures[item].get(_ENTITY, _STEPS + 1) <= _STEPS:
        return False
    steps = (min(closures[item].get(k, 99), closures[k].get(item, 99)) for k in known)
    return min(steps, default=99) <= _STEPS


def score_known_types(kb: KnowledgeBase) -> None:
    """A third of the pages, by a hash of the title, was looked at while the rules were written."""
    answers = known_types()
    for name, index in (("no index", None), ("index", kb)):
        taxonomy = build_taxonomy(read_graph([KNOWN_TYPES]), index)
        parts: dict[str, Counter[str]] = {"all": Counter(), "unseen": Counter()}
        for title, types in taxonomy.pages:
            known = answers.get(title, set())
            near = [is_near(item, known, kb) for item in taxonomy.nearest_items(types)]
            marks = {"pages": 1, "known": bool(known), "typed": bool(types), "any": any(near)}
            for part in ("all", "unseen") if zlib.crc32(title.encode()) % 3 else ("all",):
                parts[part].update(marks | {"first": any(near[:1])})
        for part, counts in parts.items():
            shares = (f"{key} {counts[key] / counts['pages']:.3f}" for key in list(counts)[1:])
            print(f"{name}, {part} ({counts['pages']} pages): {', '.join(shares)}")


def samples(taxonomy: Taxonomy) -> list[tuple[str, str]]:
    """200 typed pages with one of their types, and the paths of 100 leaf classes, all at random."""
    draw = random.Random(_SEED)
    pages = list(taxonomy.pages)
    typed = [(title, types) for title, types in pages if types]
    print(f"India graph: {len(typed):,} of {len(pages):,} pages are typed")
    hierarchy = taxonomy.hierarchy
    leaves = sorted(name for name in hierarchy.graph if not hierarchy.graph.in_degree(name))
    return [
        *(("type", f"{title}: {draw.choice(types)}") for title, types in draw.sample(typed, 200)),
        *(("path", " > ".join(hierarchy.path(name))) for name in draw.sample(leaves, 100)),
    ]


def score_samples(drawn: list[tuple[str, str]]) -> None:
    rows = (line.split("\t") for line in LABELS.read_text("utf-8").splitlines() if line[0] != "#")
    labels = {(kind, text): label for kind, label, text in rows}
    counts = Counter((kind, labels.get((kind, text), "unlabelled")) for kind, text in drawn)
    for (kind, label), count in sorted(counts.items()):
        print(f"{kind} {label}: {count}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path)
    parser.add_argument("--sample", action="store_true")
    arguments = parser.parse_args()
    with KnowledgeBase.open(arguments.index) as kb:
        drawn = samples(build_taxonomy(read_graph([INDIA]), kb))
        if arguments.sample:
            print("\n".join("\t".join(row) for row in drawn))
        else:
            score_known_types(kb)
            score_samples(drawn)


if __name__ == "__main__":
    main()
