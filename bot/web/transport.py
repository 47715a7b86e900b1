"""One GET, to a permitted address, within the caps on time and size."""

import os
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, suppress
from importlib.metadata import version
from typing import Any

import requests
import urllib3
from msgspec import Struct
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection

from bot.web.errors import FetchError
from bot.web.guard import permitted_addresses
from bot.web.settings import WebSettings
from core.references.web import Problem

AGENT = "wikiglean"
_PRODUCT = f"{AGENT}/{version('wikiglean')}"
_KEPT_HEADERS = ("content-type", "etag", "last-modified", "location", "retry-after")
_MEDIA = ("image/", "audio/", "video/", "font/")
_CHUNK = 1 << 16
_ADDRESSES_TRIED = 3


class Reply(Struct, frozen=True):
    """What a server answered to one request."""

    status: int
    headers: dict[str, str]
    body: bytes
    time: float


def get(url: str, headers: Mapping[str, str], settings: WebSettings) -> Reply:
    """No session is involved, so no proxy, `.netrc`, cookie or redirect can bypass the guard."""
    agent = f"{_PRODUCT} ({settings.contact})" if settings.contact else _PRODUCT
    sent = {"User-Agent": agent, "Accept": "*/*", "Accept-Encoding": "gzip", **headers}
    certificates = os.getenv("REQUESTS_CA_BUNDLE") or True
    with closing(_Line(settings)) as line, closing(_Adapter(line.connect)) as adapter:
        try:
            request = requests.Request("GET", url, sent).prepare()
            with adapter.send(request, True, settings.timeout, certificates) as response:
                body = _read(response, settings.max_bytes) if response.status_code == 200 else b""
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            line.check()
            raise FetchError(Problem.UNAVAILABLE, _cause(error)) from error
        line.check()  # a body that was cut off may look whole
    kept = {name: response.headers[name] for name in _KEPT_HEADERS if name in response.headers}
    return Reply(response.status_code, kept, body, time.time())


def _read(response: requests.Response, limit: int) -> bytes:
    if response.headers.get("content-type", "").lower().startswith(_MEDIA):
        raise FetchError(Problem.UNREADABLE, "it is not HTML, text or a PDF")
    body = bytearray()
    for chunk in response.iter_content(_CHUNK):  # urllib3 unpacks no more than is asked for
        body += chunk
        if max(len(body), response.raw.tell()) > limit:
            raise FetchError(Problem.UNREADABLE, f"it has more than {limit:,} bytes")
    return bytes(body)


def _cause(error: BaseException) -> str:
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    return str(error) or type(error).__name__


class _Line:
    """Opens the socket, and cuts it at the deadline: a timeout alone lets a server drip bytes."""

    def __init__(self, settings: WebSettings) -> None:
        self._settings = settings
        self._deadline = time.monotonic() + settings.timeout
        self._cleanup = ExitStack()
        self.close = self._cleanup.close

    def connect(self, host: str, port: int) -> socket.socket:
        addresses = permitted_addresses(host, port, self._settings.allowed_hosts)
        *firsts, last = addresses[:_ADDRESSES_TRIED]
        for address in firsts:
            with suppress(OSError):
                return self._open(address, port, self._left() / _ADDRESSES_TRIED)
        return self._open(last, port, self._left())

    def check(self) -> None:
        if not self._left():
            raise FetchError(Problem.UNAVAILABLE, f"it took over {self._settings.timeout:g} s")

    def _open(self, address: str, port: int, patience: float) -> socket.socket:
        opened = socket.create_connection((address, port), patience)
        opened.settimeout(self._settings.timeout)
        handle = self._cleanup.enter_context(opened.dup())  # TLS takes the original over
        timer = threading.Timer(self._left(), _cut, [handle])
        timer.daemon = True
        timer.start()
        self._cleanup.callback(timer.cancel)
        return opened

    def _left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())


def _cut(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)


Connect = Callable[[str, int], socket.socket]


class _Connection(HTTPConnection):
    def __init__(self, *arguments: Any, connect: Connect, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._connect = connect

    def _new_conn(self) -> socket.socket:
        return self._connect(self.host, self.port)


class _TlsConnection(_Connection, HTTPSConnection):
    pass


class _Adapter(HTTPAdapter):
    def __init__(self, connect: Connect) -> None:
        super().__init__()
        self._connect = connect

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        pool.ConnectionCls = _TlsConnection if pool.scheme == "https" else _Connection
        pool.conn_kw["connect"] = self._connect
        return pool
