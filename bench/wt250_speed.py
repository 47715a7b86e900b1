"""CPU time of `wikiglean tables` on 250WT, and how it grows with a table's length.

python -m bench.wt250_speed
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, median

from msgspec.structs import replace

from bench.data import DATA
from bench.tables import corpus
from core.documents.model import Document
from core.parallel import collect_garbage_seldom
from core.readers.tables.describe import describe
from core.readers.tables.linked import link_tables

RUNS = 3
LONG_TABLE = "List_of_aircraft_carriers"


def command_seconds(path: Path) -> float:
    """The whole command in a new process: start-up, reading, describing and printing."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = ["tables", path, "--json", "--offline", "--kb", corpus.index_path("slice")]
    subprocess.run([sys.executable, "-m", "bot", *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def long_table_seconds(document: Document, length: int) -> float:
    (table,) = document.tables
    rows = (table.rows * (length // len(table.rows) + 1))[:length]
    kb, start = corpus.index("slice"), time.process_time()
    (linked,) = link_tables(Document(document.page, [replace(table, rows=rows)]), kb)
    describe(linked, kb)
    return time.process_time() - start


def main() -> None:
    records = corpus.json_lines(corpus.WT250)
    recorded = corpus.json_lines(DATA / "tables" / "wt250-grams-on-slice.jsonl.gz")
    peer = fmean(run["cpu_seconds"] for run in recorded)
    print(f"sm-grams, as recorded earlier: {peer * 1000:.0f} ms a table")
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder, "no-links.jsonl")
        bare.write_text("".join(json.dumps(r | {"links": []}) + "\n" for r in records), "utf-8")
        for name, path in (("links given", corpus.WT250), ("links removed", bare)):
            seconds = median(command_seconds(path) for _ in range(RUNS)) / len(records)
            print(f"{name}: {seconds * 1000:.1f} ms a table, {peer / seconds:.0f}x")
    collect_garbage_seldom()  # as every command does
    documents = corpus.record_documents(corpus.WT250)
    document = next(documents[key] for key in documents if key.startswith(LONG_TABLE))
    for length in (500, 5000):
        seconds = median(long_table_seconds(document, length) for _ in range(RUNS))
        print(f"{length} rows: {seconds * 1000:.0f} ms")


if __name__ == "__main__":
    main()
