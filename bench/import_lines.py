"""`wikiglean import`: its memory as the file grows, and what vetting makes of StrepHit's output.

python -m bench.import_lines memory [--lines 1000000]
python -m bench.import_lines strephit --kb INDEX
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from bench.data import DATA
from bench.index import measure
from bot.importing import Dataset, vet_lines
from core.kb import KnowledgeBase
from core.references.tiers import load_tiers
from core.suggestions.model import Reason
from core.wikibase import Entity
from core.wikibase.json import entity_to_json
from core.wikibase.quickstatements import BadLine, read_quickstatements

ITEMS = 20_000
FIRST_ITEM = 1_000_000
DATATYPES = {"P166": "wikibase-item", "P585": "time", "P854": "url"}


@click.group()
def main() -> None:
    pass


def generated_lines(count: int) -> Iterator[str]:
    """All different, with one in a hundred bad and one in ten about an unknown item."""
    for number in range(count):
        item = FIRST_ITEM + number % ITEMS + ITEMS * (number % 10 == 5)
        value = FIRST_ITEM + (number + 1 + number // ITEMS) % ITEMS
        date = f"+{1900 + number % 120}-02-{10 if number % 100 else 30}T00:00:00Z/11"
        source = f"https://site{number % 500}.example.org/{number}"
        yield f'Q{item}\tP166\tQ{value}\tP585\t{date}\tS854\t"{source}"\n'


def write_dump(path: Path) -> None:
    items = (Entity(f"Q{FIRST_ITEM + n}", {"en": f"Item {n}"}) for n in range(ITEMS))
    properties = (Entity(key, {"en": key}, datatype=kind) for key, kind in DATATYPES.items())
    lines = (json.dumps(entity_to_json(entity)) for entity in (*items, *properties))
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")


@main.command()
@click.option("--lines", default=1_000_000)
def memory(lines: int) -> None:
    wikiglean = [sys.executable, "-m", "bot"]
    with tempfile.TemporaryDirectory() as name:
        dump, index, file = (Path(name, part) for part in ("dump.json", "index", "lines.qs"))
        write_dump(dump)
        subprocess.run([*wikiglean, "index", dump, "--kb", index], check=True)
        for count in (lines // 100, lines // 10, lines):
            with file.open("w") as out:
                out.writelines(generated_lines(count))
            files = ("--kb", index, "--db", Path(name, f"{count}.sqlite"))
            cpu, _, peak = measure(*wikiglean, "import", file, "--offline", *files)
            load = os.getloadavg()[0]
            print(
                f"{count:>9,} lines  {cpu:6.1f} CPU s  {peak:4.0f} MB  load {load:.1f}", flush=True
            )


@main.command()
@click.option("--kb", required=True, help="An index of the entities in the shared data.")
def strephit(kb: str) -> None:
    with gzip.open(DATA / "text" / "thesis" / "strephit-output-sample.jsonl.gz") as records:
        lines = [json.loads(record)["quickstatement"] for record in records]
    counts: Counter[str] = Counter()
    dataset = Dataset("StrepHit", "en", 1, load_tiers())
    with tempfile.TemporaryDirectory() as name, KnowledgeBase.open(kb) as knowledge:
        file = Path(name, "strephit.qs")
        file.write_text("\n".join(lines), "utf-8")
        for result in vet_lines(read_quickstatements(file), dataset, knowledge):
            if isinstance(result, BadLine):
                counts["bad line"] += 1
                continue
            for drop in result.drops:
                is_absent = drop.reason is Reason.UNRESOLVED
                counts["not in this index" if is_absent else f"dropped: {drop.reason}"] += 1
            for suggestion in result.suggestions:
                counts[f"queued {'with' if suggestion.is_sourced else 'without'} a source"] += 1
    print(f"{len(lines):>6,} lines")
    for what, count in counts.most_common():
        print(f"{count:>6,} {count / len(lines):6.1%}  {what}")


if __name__ == "__main__":
    main()
