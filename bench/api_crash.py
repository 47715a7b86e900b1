"""Editors decide while a run submits, and the server is killed midway and started again.

    python -m bench.api_crash [--editors 20] [--pages 200]

Editors work on the same head of the queue, so they meet each other's decisions all the time.
"""

import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import click
import requests

from bench.api_process import free_port, running
from bench.api_store import PER_PAGE, findings
from bot.review_client import ReviewClient
from core.suggestions.store import Store
from gadget_api.settings import Settings
from tests.support.oauth_provider import CLIENT, SECRET, Provider
from tests.support.server import TOKEN, Server, running_provider

STATES = {"approve": "approved", "reject": "rejected"}


@dataclass
class Record:
    """What the editors were told. `errors` are any but conflicts and those of the outage."""

    acknowledged: list[tuple[str, str, str]] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    outages: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    kills: int = 0
    is_down: bool = False
    done: threading.Event = field(default_factory=threading.Event)


def edit(api: str, user: str, token: str, record: Record) -> None:
    with requests.Session() as session:
        session.headers["Authorization"] = f"Bearer {token}"
        while not record.done.is_set():
            kills, was_down = record.kills, record.is_down
            try:
                _decide(session, api, user, record)
            except requests.HTTPError as error:
                record.errors.append(error.response.text)
            except requests.RequestException as error:
                in_outage = was_down or record.is_down or kills != record.kills
                (record.outages if in_outage else record.errors).append(str(error))
                time.sleep(0.2)


def _decide(session: requests.Session, api: str, user: str, record: Record) -> None:
    queue = session.get(f"{api}/suggestions")
    queue.raise_for_status()
    if cards := queue.json()["suggestions"]:
        key, action = random.choice(cards)["id"], random.choice(list(STATES))
        response = session.post(f"{api}/suggestions/{key}/decision", json={"action": action})
        if response.status_code == 409:
            record.conflicts.append(key)
        else:
            response.raise_for_status()
            record.acknowledged.append((key, STATES[action], user))


def submit(url: str, pages: int, halfway: threading.Event) -> None:
    client = ReviewClient(url, TOKEN)
    try:
        run = client.start("generated")
        for number in range(pages):
            client.save(run, findings(number))
            if number == pages // 2:
                halfway.set()
        client.finish(run, pages, 0)
    finally:
        halfway.set()


def trial(db: Path, editors: int, pages: int) -> Counter[str]:
    """Counts of what happened. Nothing should be lost, doubled or an error."""
    port, provider, record, halfway = free_port(), Provider(), Record(), threading.Event()
    with ExitStack() as stack:
        wiki = stack.enter_context(running_provider(provider)).replace(
            "rest.php/oauth2/", "api.php"
        )
        server = Server(port, Settings(db, wiki), provider)
        command = [sys.executable, "-m", "bot", "serve", "--db", db, "--port", port]
        command += ["--public-url", server.url, "--oauth-client", CLIENT, "--rate", 10**9]
        command += ["--wikibase-api", wiki, "--contact", "operator@example.org", "--pace", 0]
        secrets = {"WIKIGLEAN_TOKEN": TOKEN, "WIKIGLEAN_OAUTH_SECRET": SECRET}
        first = stack.enter_context(running(command, port, secrets))
        tokens = {f"Editor {n}": server.log_in(f"Editor {n}") for n in range(editors)}
        with ThreadPoolExecutor(editors + 1) as pool:
            jobs = [pool.submit(edit, server.api, *login, record) for login in tokens.items()]
            try:
                run = pool.submit(submit, server.url, pages, halfway)
                halfway.wait()
                record.kills, record.is_down = 1, True
                first.kill()
                first.wait()
                stack.enter_context(running(command, port, secrets))
                record.is_down = False
                run.result()
            finally:
                record.done.set()
        for job in jobs:
            job.result()
    return _audit(db, record, pages)


def _audit(db: Path, record: Record, pages: int) -> Counter[str]:
    with Store.open(db) as store:
        logs = {found.id: store.decisions.of(found.id) for found in store.search()}
    logged = {(key, d.state, d.user) for key, decisions in logs.items() for d in decisions}
    for error in record.errors[:5]:
        print(error, file=sys.stderr)
    return Counter(
        acknowledged=len(record.acknowledged),
        conflicts=len(record.conflicts),
        in_the_outage=len(record.outages),
        decisions_lost=len(set(record.acknowledged) - logged),
        decided_twice=sum(len(decisions) > 1 for decisions in logs.values()),
        suggestions_lost=pages * PER_PAGE - len(logs),
        errors=len(record.errors),
    )


@click.command()
@click.option("--editors", default=20)
@click.option("--pages", default=200)
def main(editors: int, pages: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, count in trial(Path(folder, "store.sqlite"), editors, pages).items():
            print(f"{count:>7,}  {name.replace('_', ' ')}")


if __name__ == "__main__":
    main()
