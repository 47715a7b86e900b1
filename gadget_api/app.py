"""The Flask application, and the WSGI server that runs it."""

import logging
from typing import Any, cast
from urllib.parse import urlsplit

from flask import Flask, request
from waitress.server import BaseWSGIServer, MultiSocketServer, TcpWSGIServer
from waitress.server import create_server as create_waitress
from werkzeug.routing import BaseConverter

from core.errors import WikigleanError
from core.suggestions.store import Store
from gadget_api import auth, context, guard, pages, rates, script
from gadget_api.exchange import API, MAX_BODY, answer_failures
from gadget_api.routes import accepting, browsing, deciding, overview, submitting
from gadget_api.settings import Settings
from gadget_api.submission import MAX_SUBMISSION
from gadget_api.wiki import MAX_WAITING, Wiki, WikiReader

_THREADS = MAX_WAITING + 8


class _ItemConverter(BaseConverter):
    regex = "Q[1-9][0-9]*"


def create_app(settings: Settings, wiki: Wiki | str) -> Flask:
    """The API, the pages and the gadget. In place of a wiki, give the reason why there is none."""
    Store.open(settings.db, create=True).close()
    app = Flask(__package__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.url_map.converters["item"] = _ItemConverter
    app.extensions[context.EXTENSION] = context.Context(settings, WikiReader(wiki))
    app.extensions[rates.EXTENSION] = rates.Rates(settings.rate)
    app.before_request(guard.admit)
    app.before_request(_charge)
    app.after_request(guard.protect)
    app.teardown_request(context.release_store)
    answer_failures(app)
    for part in (browsing, deciding, accepting, submitting, overview):
        app.register_blueprint(part.blueprint, url_prefix=API)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(script.blueprint)
    if settings.shared:
        auth.offer_login(app, settings)
    return app


def create_server(settings: Settings, wiki: Wiki | str) -> tuple[BaseWSGIServer, int]:
    """A waitress server that is listening, and its port; `run` makes it answer."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of each that waits
    proxy: dict[str, Any] = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for"}
    app = create_app(settings, wiki)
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
    return server, int(cast(TcpWSGIServer, server).getsockname()[1])


def _charge() -> None:
    """A run is trusted with its pace, and a platform with how often it asks for the health."""
    is_submission = request.blueprint == submitting.blueprint.name and request.method == "POST"
    if not is_submission and request.endpoint != "overview.health":
        rates.spend()
