"""Pages a second beside pywikibot's `harvest_template`, on one local wiki.

    python -m bench.infoboxes_speed --kb INDEX --peer PEER_PYTHON

The pages are real articles with a film infobox. The peer is given the parameters that we read.
Each tool runs once to warm the wiki, then in turns, as a new process with an empty cache.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import click
from msgspec.structs import replace

from bench.data import CHECKOUT, DATA
from bench.live import gather
from core.documents import parse
from core.documents.files import read_pages
from core.documents.model import Link, RawPage, Template
from core.kb import KnowledgeBase
from core.linking.links import resolve_links
from core.readers.infoboxes import load_guide
from core.readers.infoboxes.fields import fields_of
from core.suggestions.thresholds import DEFAULT_MIN_CONFIDENCE
from core.wikibase import Sitelink
from tests.support.wiki import Wiki, running_wiki

TEMPLATE = "Infobox film"
ON_COMMONS = ("commonsMedia", "geo-shape", "tabular-data")


def films(number: int) -> list[tuple[RawPage, Template]]:
    pages = read_pages(DATA / "wikipedia" / "enwiki-pages-inferred-titles.xml.bz2")
    likely = (raw for raw in pages if "{{" + TEMPLATE in str(raw.content))
    boxes = ((raw, box) for raw in likely for box in parse(raw).templates if box.name == TEMPLATE)
    return list(islice(boxes, number))


def set_up(wiki: Wiki, kb: KnowledgeBase, pages: list[tuple[RawPage, Template]]) -> None:
    """The articles, a page for each link in their boxes, and the items of all those."""
    links = [link for _, box in pages for text in box.parameters.values() for link in text.links]
    links += [Link(0, 0, raw.page.title) for raw, _ in pages]
    resolved = resolve_links(kb, "enwiki", (link for link in links if link.title))
    titles = {linked.item: link.title for link, linked in resolved.items() if linked.item}
    wiki.reset()
    wiki.save_pages(dict.fromkeys([*titles.values(), f"Template:{TEMPLATE}"], "Text"))
    wiki.save_page("Project:List of wikis/python", "{}")  # the peer reads it as it starts
    for raw, _ in pages:
        wiki.save_page(raw.page.title, raw.content)
    for key, entity in gather([kb], set(titles)).items():
        sitelinks = {"enwiki": Sitelink(titles[key])} if key in titles else {}
        # pywikibot would ask Commons about each file, which would only slow it down.
        kept = {p: s for p, s in entity.statements.items() if s[0].datatype not in ON_COMMONS}
        wiki.add(replace(entity, sitelinks=sitelinks, statements=kept))


def peer_fields(pages: list[tuple[RawPage, Template]]) -> list[str]:
    guide = load_guide("enwiki", ())
    meanings = {f.name: guide.meaning(f, "film") for _, box in pages for f in fields_of(box)}
    sure = {n: m for n, m in meanings.items() if m and m.confidence >= DEFAULT_MIN_CONFIDENCE}
    return [word for name, m in sure.items() for word in (name, m.property, "-multi", "-exists:p")]


def timed(wiki: Wiki, command: list[str]) -> tuple[float, int]:
    """Seconds by the clock, and requests."""
    wiki.requests.clear()
    with tempfile.TemporaryDirectory() as folder:
        private = dict.fromkeys(["XDG_CACHE_HOME", "XDG_DATA_HOME", "PYWIKIBOT_DIR"], folder)
        start = time.perf_counter()
        done = subprocess.run(command, env=os.environ | private, capture_output=True, text=True)
        seconds = time.perf_counter() - start
    if done.returncode:
        raise click.ClickException(done.stderr[-3000:])
    return seconds, len(wiki.requests)


@click.command()
@click.option("--kb", "index", required=True, type=Path)
@click.option("--peer", required=True, help="A Python with pywikibot-scripts installed.")
@click.option("--pages", "number", default=40)
@click.option("--rounds", default=3)
def main(index: Path, peer: str, number: int, rounds: int) -> None:
    pages = films(number)
    titles = [raw.page.title for raw, _ in pages]
    with tempfile.TemporaryDirectory() as scratch, running_wiki(Path(scratch)) as wiki:
        set_up(wiki, KnowledgeBase.open(index), pages)
        ours = [sys.executable, "-m", "bot", "run", "--readers", "infoboxes", "--no-fetch"]
        theirs = [peer, str(CHECKOUT / "bench" / "infoboxes_peer.py"), wiki.api]
        theirs += [f"-template:{TEMPLATE}", *(f"-page:{title}" for title in titles)]
        commands = {
            "harvest_template": theirs + peer_fields(pages),
            "wikiglean": [*ours, *wiki.options, *titles],
        }
        runs = [{n: timed(wiki, c) for n, c in commands.items()} for _ in range(rounds + 1)]
    for name in commands:
        (cold, _), *warm = (run[name] for run in runs)
        speed = len(pages) / statistics.median(seconds for seconds, _ in warm)
        first = f"{len(pages) / cold:.2f} on the wiki's first rendering"
        click.echo(f"{name}: {speed:.2f} pages/s ({first}), {warm[-1][1]} requests")


if __name__ == "__main__":
    main()
