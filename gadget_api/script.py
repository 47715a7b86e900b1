"""Joins the small files in `static/` into the gadget's one script, and into that of the pages."""

import json
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, request, url_for

STATIC = Path(__file__).with_name("static")

blueprint = Blueprint("script", __name__)


@blueprint.get("/gadget.js")
def gadget_script() -> Response:
    """Holds its styles and the server's address too, so that a copy works as a site gadget."""
    return _respond(_script("gadget", STYLES=_joined("gadget", "css")), "text/javascript")


@blueprint.get("/pages.js")
def pages_script() -> Response:
    return _respond(_script("pages"), "text/javascript")


@blueprint.get("/pages.css")
def pages_styles() -> Response:
    return _respond(_joined("pages", "css"), "text/css")


def _script(part: str, **constants: object) -> str:
    """The files share one private scope, and `start` runs once they have all been read."""
    constants |= {"SERVER": url_for("pages.queue", _external=True), "MESSAGES": _messages(part)}
    declarations = [f"const {name} = {json.dumps(value)};" for name, value in constants.items()]
    lines = ["(function () {", "'use strict';", *declarations, _joined(part, "js"), "start();"]
    return "\n".join([*lines, "}());\n"])


@cache
def _joined(part: str, suffix: str) -> str:
    paths = [
        path for name in ("common", part) for path in sorted(STATIC.glob(f"{name}/*.{suffix}"))
    ]
    return "\n".join(path.read_text("utf-8") for path in paths)


@cache
def _messages(part: str) -> dict[str, dict[str, str]]:
    """By language. A key that starts with the other part's name is of no use to this one."""
    unused = ("@", "pages-" if part == "gadget" else "gadget-")
    return {
        path.stem: {
            key: text
            for key, text in json.loads(path.read_bytes()).items()
            if not key.startswith(unused)
        }
        for path in sorted(STATIC.glob("i18n/*.json"))
        if path.stem != "qqq"
    }


def _respond(text: str, mimetype: str) -> Response:
    response = Response(text, mimetype=mimetype)
    response.cache_control.max_age = 300
    response.add_etag()
    response.make_conditional(request)
    return response
