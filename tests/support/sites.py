"""Web sites on loopback."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Visit(NamedTuple):
    path: str
    headers: dict
    start: float


def html(title, *paragraphs, head=""):
    body = "".join(f"<p>{text}</p>" for text in paragraphs)
    return f'<html lang="en"><head><title>{title}</title>{head}</head><h1>{title}</h1>{body}</html>'


class Site(ThreadingHTTPServer):
    """`pages[path]` is a text, (status, headers, body), or a function of the request handler."""

    def __init__(self, address, pages, delay):
        super().__init__((address, 0), _Handler)
        self.pages, self.delay, self.visits = dict(pages), delay, []
        self.host = f"{address}:{self.server_port}"
        self.url = f"http://{self.host}"

    @property
    def paths(self):
        """What was asked for, apart from robots.txt."""
        return [visit.path for visit in self.visits if visit.path != "/robots.txt"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits.append(Visit(self.path, dict(self.headers), time.time()))
        time.sleep(self.server.delay)
        page = self.server.pages.get(self.path, (404, {}, ""))
        with suppress(ConnectionError):
            if page := page(self) if callable(page) else page:
                self._send(*(page if isinstance(page, tuple) else (200, {}, page)))

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def _send(self, status, headers, body):
        content = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(content)}
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def running_site(pages=(), address="127.0.0.1", delay=0, tls=None):
    with Site(address, pages, delay) as site:
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
