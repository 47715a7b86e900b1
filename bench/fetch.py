"""Fetches 1,000 cited pages from 50 slow hosts on loopback, against one at a time.

Run: python -m bench.fetch
"""

import multiprocessing
import os
import tempfile
import time
from contextlib import ExitStack
from itertools import pairwise

import click
import requests

from bot.web.fetcher import Fetcher
from bot.web.settings import WebSettings
from core.references.web import Copy
from tests.support.sites import html, running_site

PAGE = html("A life", *(f"Sentence {number} of a page of the usual size." for number in range(900)))


def serve(pipe, hosts, pages, delay):
    """In another process, so that the servers do not share the fetcher's interpreter."""
    content = {f"/{number}": PAGE for number in range(pages)}
    with ExitStack() as stack:
        addresses = (f"127.0.0.{number + 2}" for number in range(hosts))
        sites = [stack.enter_context(running_site(content, each, delay)) for each in addresses]
        pipe.send([site.host for site in sites])
        pipe.recv()
        pipe.send([[visit.start for visit in site.visits] for site in sites])
        pipe.recv()


@click.command()
@click.option("--hosts", default=50, type=click.IntRange(1, 250))
@click.option("--pages", default=20, help="On each host.")
@click.option("--delay", default=1.0, help="Seconds that a host takes to answer.")
@click.option("--pace", default=float(WebSettings.host_pace), help="Seconds after each reply.")
@click.option("--sample", default=1000, help="Pages fetched one at a time; fewer are scaled up.")
def main(hosts, pages, delay, pace, sample):
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs, hosts, pages, delay), daemon=True).start()
    names = ours.recv()
    urls = [f"http://{name}/{number}" for number in range(pages) for name in names]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        start, cpu = time.perf_counter(), time.process_time()
        with Fetcher(WebSettings(allowed_hosts=tuple(names), host_pace=pace)) as fetcher:
            fetched = sum(isinstance(copy, Copy) for copy in fetcher.fetch_all(urls))
        at_once, cpu = time.perf_counter() - start, time.process_time() - cpu
    ours.send("visits")
    gap = min(second - first for starts in ours.recv() for first, second in pairwise(starts))
    print(f"wikiglean: {fetched} of {len(urls)} pages in {at_once:.1f} s ({cpu:.1f} CPU s)")
    print(f"shortest pause after a reply: {gap - delay:.3f} s (pace {pace} s)")
    # The peer has it easy: no robots.txt and no pause, since its hosts take turns.
    with requests.Session() as session:
        session.trust_env = False
        start = time.perf_counter()
        tried = [session.get(url).ok for url in urls[:sample]]
        one_by_one = (time.perf_counter() - start) * len(urls) / len(tried)
    print(f"requests, one at a time: {one_by_one:.1f} s (from {len(tried)} pages)")
    print(f"ratio: {one_by_one / at_once:.1f}x")


if __name__ == "__main__":
    main()
