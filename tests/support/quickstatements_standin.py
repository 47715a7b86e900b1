"""A stand-in for the `import` action of QuickStatements' API. It runs nothing."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

USER, TOKEN = "Some Editor", "$2y$10$token"


class QuickStatements(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api.php"
        self.batches = []
        self.http_status = 200

    def answer(self, form):
        if (form["action"], form["format"]) != ("import", "v1") or "submit" not in form:
            return {"status": "OK"}
        if (form["username"], form["token"]) != (USER, TOKEN):
            return {"status": "User name and token do not match"}
        self.batches.append(form["data"])
        return {"status": "OK", "batch_id": len(self.batches)}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.send_response_only(self.server.http_status)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.answer(form)).encode())
