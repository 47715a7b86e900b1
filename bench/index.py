"""`wikiglean index` against qwikidata merely reading the same dump.

    python -m bench.index --peer-python VENV/bin/python [--suffix .bz2]

The dump is the unaltered full entities, repeated under new ids until it is 1 GB unpacked.
"""

import bz2
import gzip
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from bench.data import DATA

PEER = """
import sys
from qwikidata.json_dump import WikidataJsonDump
for entity in WikidataJsonDump(sys.argv[1]):
    pass
"""
OWN_ID = re.compile(rb'^(\{.*?"id":"[QP])(\d+)"')


def write_dump(path: Path, size: int) -> None:
    text = bz2.decompress((DATA / "kb" / "full-entities.json.bz2").read_bytes())
    lines = [line.rstrip(b",") for line in text.splitlines()[1:-1]]
    partial = path.with_name("partial")
    opener = gzip.open if path.suffix == ".gz" else bz2.open
    with opener(partial, "wb", compresslevel=6) as file:
        for copy in range(1, -(-size // len(text)) + 1):
            renamed = (OWN_ID.sub(rb'\g<1>\g<2>%03d"' % copy, line) for line in lines)
            file.write((b"[\n" if copy == 1 else b",\n") + b",\n".join(renamed))
        file.write(b"\n]\n")
    partial.rename(path)


def resident_megabytes(pid: int) -> float:
    """The memory of a process and all its descendants, from Linux's /proc."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:  # it has just ended
        return 0
    children = " ".join(lists).split()
    return pages * resource.getpagesize() / 1e6 + sum(resident_megabytes(int(c)) for c in children)


def measure(*command: object) -> tuple[float, float, float]:
    """CPU seconds of all its processes, seconds on the clock, and peak megabytes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.05)
    if process.returncode:
        raise click.ClickException(f"{command[0]} ended with status {process.returncode}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return cpu, time.perf_counter() - start, peak


@click.command()
@click.option("--peer-python", required=True, help="A Python that has qwikidata.")
@click.option("--suffix", type=click.Choice([".gz", ".bz2"]), default=".gz")
@click.option("--megabytes", default=1000)
@click.option("--rounds", default=3)
def main(peer_python: str, suffix: str, megabytes: int, rounds: int) -> None:
    folder = Path(tempfile.gettempdir()) / "wikiglean-bench"
    folder.mkdir(exist_ok=True)
    dump, index = folder / f"entities-{megabytes}.json{suffix}", folder / "index.sqlite"
    if not dump.exists():
        write_dump(dump, megabytes * 1_000_000)
    ours = (sys.executable, "-m", "bot", "index", dump, "--kb", index)
    commands = {
        "qwikidata, reading": (peer_python, "-c", PEER, dump),
        "index": ours,
        "index --workers 1": (*ours, "--workers", 1),
        "index --items all": (*ours, "--items", "all"),
        "index, with constraints": (*ours, DATA / "kb" / "constrained-properties.json.gz"),
    }
    runs = [[measure(*command) for command in commands.values()] for _ in range(rounds)]
    medians = [
        [statistics.median(column) for column in zip(*results, strict=True)]
        for results in zip(*runs, strict=True)
    ]
    for name, (cpu, clock, memory) in zip(commands, medians, strict=True):
        ratio = medians[0][0] / cpu
        print(f"{name:24} {cpu:6.2f} s CPU  {ratio:4.2f}x  {clock:6.2f} s clock  {memory:4.0f} MB")
    print(f"the index is {index.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
