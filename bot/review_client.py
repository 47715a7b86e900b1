"""Sending a run's findings to a review server, which alone opens the store."""

import re
import time
from collections.abc import Iterator
from importlib.metadata import version
from typing import TypeVar

import msgspec
import requests
from msgspec.structs import replace

from bot.wiki.settings import host
from core.errors import InputError, WikigleanError
from core.suggestions.mappings import Confirmation
from core.suggestions.model import Findings
from core.suggestions.store.runs import Run, as_rejected
from gadget_api.settings import LOOPBACK_NAMES
from gadget_api.submission import MAX_SUBMISSION, Receipt, Submission

T = TypeVar("T")

_TIMEOUT = 60
_WAITS = (0.5, 1, 2, 4, 8, 15, 30)  # long enough for a restart
_OUTAGES = (502, 503, 504)
_MAX_RECORDS = 500  # editors wait while the server writes them


class ServerError(WikigleanError):
    """The review server refused, or stayed away."""


class _Failure(msgspec.Struct):
    message: str


class _Mappings(msgspec.Struct):
    mappings: list[Confirmation]


class ReviewClient:
    """Takes the place of `Store.runs` in a run."""

    def __init__(self, url: str, token: str | None = None) -> None:
        is_local = url.startswith("http://") and host(url) in LOOPBACK_NAMES
        if not (is_local or url.startswith("https://")):
            raise InputError(
                "--server must be like https://tool.example.org or http://localhost:8000"
            )
        if token and not re.fullmatch("[!-~]+", token.strip()):
            raise InputError("WIKIGLEAN_TOKEN may have only ASCII letters, digits and punctuation")
        self._url = url.rstrip("/")
        self._headers = {"Content-Type": "application/json"}
        self._headers["User-Agent"] = f"wikiglean/{version('wikiglean')}"
        if token:
            self._headers["Authorization"] = f"Bearer {token.strip()}"
        self._waits: tuple[float, ...] = ()  # a server that never answered is not waited for

    def mappings(self) -> list[Confirmation]:
        """What editors say that tables mean."""
        return self._ask("mappings", None, _Mappings).mappings

    def start(self, name: str) -> int:
        """Note a new run and return its number."""
        run = self._ask("datasets", msgspec.json.encode({"name": name}), Run)
        self._waits = _WAITS
        return run.id

    def save(self, run: int, findings: Findings) -> Findings:
        """Send one page's findings, and return those that are new to the store."""
        added, rejected = set(), set()
        for body in _bodies(findings):
            receipt = self._ask(f"datasets/{run}/findings", body, Receipt)
            added.update(receipt.added)
            rejected.update(receipt.rejected)
        by_id = {suggestion.id: suggestion for suggestion in findings.suggestions}
        return replace(
            findings,
            suggestions=tuple(by_id[key] for key in by_id if key in added),
            drops=findings.drops + tuple(as_rejected(by_id[k]) for k in by_id if k in rejected),
        )

    def finish(self, run: int, pages: int, skipped: int) -> None:
        """Note that a run came to its end."""
        counts = {"pages": pages, "skipped": skipped}
        self._ask(f"datasets/{run}/finish", msgspec.json.encode(counts), Run)

    def learn(self) -> None:
        """Have the server start to learn from its decisions."""
        self._ask("learning", b"{}", dict)

    def _ask(self, path: str, body: bytes | None, shape: type[T]) -> T:
        """A POST or, with no body, a GET."""
        response = self._send(path, body)
        try:
            if response.status_code == requests.codes.ok:
                return msgspec.json.decode(response.content, type=shape)
            cause = msgspec.json.decode(response.content, type=_Failure).message
        except msgspec.DecodeError as error:
            status = f"HTTP {response.status_code}"
            raise ServerError(
                f"{self._url} does not answer as a review server ({status})"
            ) from error
        raise ServerError(f"{self._url} refused: {cause}")

    def _send(self, path: str, body: bytes | None) -> requests.Response:
        """The server takes findings twice as it does once, so a lost reply is safe to ask again."""
        url, waits = f"{self._url}/api/v1/{path}", list(self._waits)
        while True:
            try:
                response = requests.request(
                    "POST" if body else "GET",
                    url,
                    data=body,
                    headers=self._headers,
                    timeout=_TIMEOUT,
                    allow_redirects=False,
                )
                if response.status_code not in _OUTAGES or not waits:
                    return response
            except requests.RequestException as error:
                if not waits:
                    raise ServerError(f"cannot reach the review server at {self._url}") from error
            time.sleep(waits.pop(0))


def _bodies(findings: Findings) -> Iterator[bytes]:
    """A large page goes in halves. Its tables go last: they retire what did not come."""
    suggestions, drops = findings.suggestions, findings.drops
    records = len(suggestions) + len(drops) + bool(findings.tables)
    if records <= _MAX_RECORDS:
        body = msgspec.json.encode(Submission.of(findings))
        if len(body) <= MAX_SUBMISSION or records <= 1:
            yield body
            return
    if findings.tables:
        yield from _bodies(replace(findings, tables=()))
        yield from _bodies(replace(findings, suggestions=(), drops=()))
        return
    some, more = len(suggestions) // 2, (len(drops) + len(suggestions) % 2) // 2
    yield from _bodies(replace(findings, suggestions=suggestions[:some], drops=drops[:more]))
    yield from _bodies(replace(findings, suggestions=suggestions[some:], drops=drops[more:]))
