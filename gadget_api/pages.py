"""The review pages. Each is the same empty shell, which its script fills from the JSON API."""

from flask import Blueprint, render_template

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def queue() -> str:
    return render_template("page.html", view="queue")


@blueprint.get("/<any(tables, mappings, held, annotate, dashboard, install):view>")
def other(view: str) -> str:
    return render_template("page.html", view=view)
