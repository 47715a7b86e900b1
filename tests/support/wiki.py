"""The test wiki, as a test sees it: pages, entities, accounts, faults and a log of requests."""

import json
import os
import threading
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from urllib.parse import urlsplit
from xml.sax.saxutils import escape

from core.wikibase.json import entity_from_json, entity_to_json
from tests.support.entities import item, prop
from tests.support.mediawiki import SITE, Account, running_mediawiki
from tests.support.wikibase_standin import ENTITY_ID, by_property, new_statement_id
from tests.support.wikibase_standin_server import Fault, Front
from tests.support.wikibase_standin_values import checked_statement

REAL_WIKIBASE = os.environ.get("WIKIGLEAN_TEST_WIKIBASE")

# What references and qualifiers are made of. Like Wikibase, the stand-in refuses unknown ids.
BASICS = [
    item("Q328", "English Wikipedia", P1800=SITE),
    *(
        prop(property_id, label, datatype)
        for property_id, label, datatype in [
            ("P31", "instance of", "wikibase-item"),
            ("P143", "imported from Wikimedia project", "wikibase-item"),
            ("P248", "stated in", "wikibase-item"),
            ("P279", "subclass of", "wikibase-item"),
            ("P580", "start time", "time"),
            ("P582", "end time", "time"),
            ("P585", "point in time", "time"),
            ("P813", "retrieved", "time"),
            ("P854", "reference URL", "url"),
            ("P1476", "title", "monolingualtext"),
            ("P1683", "quotation", "monolingualtext"),
            ("P4656", "Wikimedia import URL", "url"),
        ]
    ),
]


@contextmanager
def running_wiki(folder):
    """A new MediaWiki with the Wikibase stand-in, or the real Wikibase that is named."""
    with ExitStack() as stack:
        front = stack.enter_context(Front())
        front.behind = REAL_WIKIBASE or stack.enter_context(running_mediawiki(folder, front.url))
        threading.Thread(target=front.serve_forever, args=(0.05,), daemon=True).start()
        stack.callback(front.shutdown)
        yield Wiki(front, urlsplit(REAL_WIKIBASE or "/api.php").path)


class Wiki:
    """Both the Wikipedia (`enwiki`) and the Wikibase of a test."""

    def __init__(self, front, api_path):
        self.front = front
        self.url = front.url + api_path.removesuffix("/api.php")
        self.api = front.url + api_path
        self.options = ("--wiki-api", self.api, "--wikibase-api", self.api)
        self.options += ("--contact", "operator@example.org", "--pace", "0")
        self._accounts = {}
        self._imported = set()

    def reset(self):
        """Forget entities, faults and requests. Pages and accounts stay."""
        self.front.reset()
        if REAL_WIKIBASE:
            self.front.repository = None
            while self._imported:
                self.account("Admin").write(action="delete", title=self._imported.pop())
        self.add(*BASICS)

    def account(self, name=None):
        """Admin, Editor, OtherEditor or TestBot, logged in; by default nobody."""
        if name not in self._accounts:
            self._accounts[name] = Account(self.api, name)
        return self._accounts[name]

    def save_page(self, title, text):
        """Save a page as Admin, and give its latest revision id."""
        edit = self.account("Admin").write(action="edit", title=title, text=text)["edit"]
        return edit.get("newrevid") or self.history(title)[-1]["revid"]

    def save_pages(self, texts):
        """Make many pages at once, from their text by title."""
        self._import((title, "wikitext", text) for title, text in texts.items())

    def add(self, *entities):
        """Put entities (the model's, or JSON) on the wiki under their own ids, replacing any."""
        for entity in entities:
            data = entity if isinstance(entity, dict) else entity_to_json(entity)
            statements = [
                checked_statement(None, {"id": new_statement_id(data["id"])} | statement)
                for group in data["claims"].values()
                for statement in group
            ]
            data = data | {"claims": by_property(statements)}
            if REAL_WIKIBASE:
                self._import_entity(data["id"], data)
            else:
                self.front.repository.save(data, "Admin", "/* wbeditentity-create-item:0| */")

    def merge(self, source, target):
        """Make one item a redirect to another."""
        if REAL_WIKIBASE:
            self._import_entity(source, {"entity": source, "redirect": target})
        else:
            self.front.repository.redirects[source] = target

    def entity(self, entity_id):
        reply = self.account().call(action="wbgetentities", ids=entity_id)
        return entity_from_json(reply["entities"][entity_id])

    def history(self, title):
        """Of a page or an entity: revisions with `revid`, `user` and `comment`, oldest first."""
        if REAL_WIKIBASE and ENTITY_ID.fullmatch(title):
            title = self.entity(title).page.title
        query = {"action": "query", "prop": "revisions", "rvlimit": "max", "formatversion": 2}
        return self.account().call(titles=title, **query)["query"]["pages"][0]["revisions"][::-1]

    @property
    def requests(self):
        """What others than this object sent: each has `path`, `action`, `parameters`, `headers`."""
        return self.front.requests

    @property
    def writes(self):
        return [request for request in self.requests if request.is_write]

    def fail(self, kind, when=lambda request: request.is_write, times=1, after=0, retry_after="0"):
        """Provoke a `Fault`: "protected", "blocked", "ratelimited", "maxlag", 503, "lost"..."""
        self.front.faults.append(Fault(kind, when, times, after, retry_after))

    def _import_entity(self, entity_id, content):
        """An import is the only way to choose an id. It needs `allowEntityImport`."""
        kind = "item" if entity_id[0] == "Q" else "property"
        title = f"{kind.title()}:{entity_id}"
        self._imported.add(title)
        self._import([(title, f"wikibase-{kind}", json.dumps(content))])

    def _import(self, pages):
        revision = f"<timestamp>{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}</timestamp>"
        revision += "<contributor><username>Admin</username></contributor>"
        xml = "".join(
            f"<page><title>{escape(title)}</title><revision>{revision}"
            f"<model>{model}</model><text>{escape(text)}</text></revision></page>"
            for title, model, text in pages
        )
        dump = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{xml}</mediawiki>'
        self.account("Admin").write(action="import", interwikiprefix="test", files={"xml": dump})
