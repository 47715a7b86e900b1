"""What a request can reach: the settings, this thread's store, and the wiki."""

import threading
from dataclasses import dataclass, field

from flask import current_app

from core.suggestions.store import Store
from gadget_api.settings import Settings
from gadget_api.wiki import WikiReader

EXTENSION = "wikiglean"


@dataclass(frozen=True)
class Context:
    settings: Settings
    wiki: WikiReader
    local: threading.local = field(default_factory=threading.local)


def settings() -> Settings:
    return _context().settings


def wiki() -> WikiReader:
    return _context().wiki


def store() -> Store:
    """Opened at a thread's first request and kept, since opening costs more than most queries."""
    context = _context()
    if not hasattr(context.local, "store"):
        context.local.store = Store.open(context.settings.db)
    opened: Store = context.local.store
    return opened


def _context() -> Context:
    context: Context = current_app.extensions[EXTENSION]
    return context
