"""The application on waitress."""

import logging
import threading
from collections.abc import Iterable
from typing import Any, cast
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, MultiSocketServer, TcpWSGIServer
from waitress.server import create_server as create_waitress

from core.errors import WikigleanError
from gadget_api.app import create_app
from gadget_api.exchange import API
from gadget_api.knowledge import Knowledge
from gadget_api.settings import Settings
from gadget_api.submission import MAX_SUBMISSION
from gadget_api.wiki import MAX_WAITING, Wiki

_THREADS = MAX_WAITING + 8
_QUICK_READS = (f"{API}/items/", f"{API}/suggestions", f"{API}/next")
_TURN_SECONDS = 0.05


def create_server(
    settings: Settings, wiki: Wiki | str, kb: Knowledge | None = None
) -> tuple[BaseWSGIServer, int]:
    """A waitress server that is listening, and its port; `run` makes it answer."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of each that waits
    proxy: dict[str, Any] = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for"}
    app = _taking_turns(create_app(settings, wiki, kb))
    try:
        server = create_waitress(
            app,
            # A name may stand for several addresses, and port 0 for another port on each.
            host=settings.host.replace("localhost", "127.0.0.1"),
            port=settings.port,
            threads=_THREADS,
            url_scheme=urlsplit(settings.public_origin or "http:").scheme,
            max_request_body_size=2 * MAX_SUBMISSION,  # just past ours, our message is clearer
            max_request_header_size=32 * 1024,
            connection_limit=500,
            ident="wikiglean",
            **(proxy if settings.behind_proxy else {}),
        )
    except (OSError, ValueError) as error:
        address = f"{settings.host}, port {settings.port}"
        raise WikigleanError(f"cannot listen on {address}: {error}") from error
    if isinstance(server, MultiSocketServer):
        raise WikigleanError(f"{settings.host} stands for several addresses; give one as --host")
    server.channel_class = _Channel
    return server, int(cast(TcpWSGIServer, server).getsockname()[1])


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        """Not while a thread is sending its own reply, or the main loop spins until it is done.

        That thread wakes the loop when it ends, for whatever a slow client has left.
        """
        is_sending = self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark
        return bool(self.will_close or (super().writable() and not is_sending))


def _taking_turns(app: WSGIApplication) -> WSGIApplication:
    """Run quick reads one at a time. Side by side, they pass the GIL around at every SQLite row."""
    turn = threading.Lock()

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_quick = environ["REQUEST_METHOD"] == "GET" and environ["PATH_INFO"].startswith(
            _QUICK_READS
        )
        has_turn = is_quick and turn.acquire(timeout=_TURN_SECONDS)  # one may be slow after all
        try:
            return app(environ, start_response)
        finally:
            if has_turn:
                turn.release()

    return answer
