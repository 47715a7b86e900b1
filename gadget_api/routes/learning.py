"""Groups that are held out of the queue, and learning from decisions."""

import logging
import threading
from pathlib import Path

from flask import Blueprint, Response

from core.suggestions.store import Store
from core.suggestions.store.holds import Hold
from core.suggestions.store.names import read_lot
from core.wikibase.json import Json
from gadget_api import rates
from gadget_api.auth import require_operator, require_reviewer
from gadget_api.context import settings, store, wiki
from gadget_api.exchange import ApiError, reply
from gadget_api.wiki import WikiReader

MAX_HOLDS = 200

log = logging.getLogger(__name__)
blueprint = Blueprint("learning", __name__)
_under_way = threading.Lock()


@blueprint.get("/holds")
def holds() -> Response:
    return reply({"holds": list(map(_shown, store().holds.all(MAX_HOLDS)))})


@blueprint.post("/holds/<int(max=999999999999):hold>/release")
def release(hold: int) -> Response:
    user = require_reviewer()
    rates.spend(rates.REMAKE, user)
    return reply({"released": store().holds.release(hold, user)})


@blueprint.post("/learning")
def start() -> Response:
    require_operator()
    if not _under_way.acquire(blocking=False):
        raise ApiError("conflict", "the server is learning already")
    threading.Thread(target=_learn, args=[settings().db, wiki()], daemon=True).start()
    return reply({})


def _learn(db: Path, reader: WikiReader) -> None:
    try:
        from core.learning.learn import learn  # scikit-learn would slow every server's start

        with Store.open(db) as own:
            learn(own, None if reader.offline else lambda ids: reader.read(lambda w: w.items(ids)))
    except Exception:
        log.exception("learning failed")
    finally:
        _under_way.release()


def _shown(hold: Hold) -> Json:
    facet, _, value = hold.name.partition(":")
    counts = {"id": hold.id, "rejected": hold.rejected, "kept": hold.kept, "held": hold.held}
    if facet == "source":
        return counts | {"names": [hold.label or value], "filters": {"source": value}}
    *names, property_id = read_lot(value)
    return counts | {"names": [*names, hold.label or property_id], "filters": {"lot": value}}
