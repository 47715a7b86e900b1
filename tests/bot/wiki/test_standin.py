"""Holds the Wikibase stand-in to exchanges recorded from a real Wikibase."""

import json
import re

import pytest

from core.wikibase import Reference
from tests.support.entities import item, snak, statement
from tests.support.wikibase_standin import WRITES, owner, statements_by_id

pytestmark = pytest.mark.usefixtures("standin")

MODULES = [
    *("wbgetentities", "wbgetclaims", "wbsetclaim", "values", "wbcreateclaim", "wbsetreference"),
    *("wbsetqualifier", "wbremoveclaims", "wbeditentity", "errors"),
]
PROVOKED = {
    "protected-page": "protected",
    "protected-page-errorformat-plaintext": "protected",
    "blocked-user": "blocked",
    "maxlag": "maxlag",
    "maxlag-on-read": "maxlag",
    "readonly": "readonly",
    "ratelimited": "ratelimited",
}
NOT_MODELLED = re.compile(
    "unknown-site|sites-titles-normalize|51-ids-as-bot|.*registered-tag|(time|quantity)-.*|commons-media-.*"
    "|coordinate-latitude-400|monolingual-unknown.*|string-decomposed.*|url-unlisted-scheme"
)
# What differs from one wiki to another, and wording.
INCIDENTAL = {
    "hash",
    "lastrevid",
    "pageid",
    "modified",
    "url",
    "docref",
    "*",
    "info",
    "html",
    "text",
}
INCIDENTAL |= {"parameters", "module", "parameter", "limit", "lowlimit", "highlimit"}


def recordings(shared_data, *modules):
    folder = shared_data / "wikibase" / "api"
    found = [each for name in modules for each in json.loads((folder / f"{name}.json").read_text())]
    return sorted(found, key=lambda exchange: exchange["seq"])


def seed(wiki, shared_data):
    entities = json.loads((shared_data / "wikibase" / "seed-entities.json").read_text())
    page_fields = ("pageid", "ns", "title", "lastrevid", "modified")
    wiki.add(*({k: v for k, v in e.items() if k not in page_fields} for e in entities.values()))
    wiki.merge("Q900001", "Q350")
    return entities


def essence(reply):
    if isinstance(reply, list):
        return list(map(essence, reply))
    if not isinstance(reply, dict):
        return reply
    if "error" in reply:
        return reply["error"]["code"], [each["name"] for each in reply["error"].get("messages", ())]
    return {key: essence(value) for key, value in reply.items() if key not in INCIDENTAL}


class Replay:
    """Sends recorded requests, with this wiki's revision ids, hashes and new ids for theirs."""

    def __init__(self, wiki):
        self.wiki, self.ours = wiki, {}

    def learn(self, recorded, reply):
        if isinstance(recorded, dict) and isinstance(reply, dict):
            for key in recorded.keys() & reply.keys():
                if key in ("hash", "lastrevid") or (key == "id" and "mainsnak" in reply):
                    self.ours[str(recorded[key])] = str(reply[key])
                self.learn(recorded[key], reply[key])
        elif isinstance(recorded, list) and isinstance(reply, list):
            for pair in zip(recorded, reply, strict=False):
                self.learn(*pair)

    def translate(self, data):
        """Statement ids that the wiki made up."""
        return json.loads(
            re.sub(r"Q\d+\$[\w-]{36}", lambda m: self.ours.get(m[0], m[0]), json.dumps(data))
        )

    def send(self, exchange):
        user = {"TestBot@tests": "TestBot", "BlockedEditor": "Editor"}
        account = self.wiki.account(user.get(exchange["user"], exchange["user"]))
        parameters = self.translate(exchange["request"]["params"])
        for name in parameters.keys() & {"baserevid", "reference", "snakhash"}:
            parameters[name] = self.ours.get(parameters[name], parameters[name])
        if parameters.get("token") == "TOKEN+\\":
            parameters["token"] = account.token()
        if exchange["name"] not in PROVOKED:
            return account.call(**parameters)
        self.wiki.fail(PROVOKED[exchange["name"]], when=lambda _: True)
        return account.session.post(
            self.wiki.api, parameters, headers={"X-Test-Setup": None}
        ).json()

    def imitate(self, exchange):
        """Bring about what a module that the stand-in lacks did."""
        given, recorded = exchange["request"]["params"], exchange["response"]["body"]
        if "entity" in recorded:
            self.wiki.add(recorded["entity"])
            return self.learn(recorded, self.read(recorded["entity"]["id"]))
        statement = recorded.get("claim") or self._without_part(given)
        reply = self.wiki.account(exchange["user"]).write(
            action="wbsetclaim", claim=json.dumps(statement)
        )
        return self.learn(recorded, reply)

    def read(self, entity_id):
        reply = self.wiki.account().call(action="wbgetentities", ids=entity_id)
        return {"entity": reply["entities"][entity_id]}

    def _without_part(self, given):
        statement_id = given.get("statement") or given["claim"]
        statement = statements_by_id(self.read(owner(statement_id))["entity"])[statement_id]
        if "qualifiers" in given:
            return statement | {"qualifiers": {}}
        gone = self.ours[given["references"]]
        return statement | {"references": [r for r in statement["references"] if r["hash"] != gone]}


def is_modelled(exchange):
    given = exchange["request"]["params"]
    known = given["action"] in (*WRITES, "wbgetentities", "wbgetclaims")
    return known and "new" not in given and not NOT_MODELLED.fullmatch(exchange["name"])


def test_replies_and_revisions_are_as_recorded(wiki, shared_data):
    replay, compared, differing = Replay(wiki), 0, {}
    for entity_id, entity in seed(wiki, shared_data).items():
        replay.learn({"entity": entity}, replay.read(entity_id))
    for exchange in recordings(shared_data, *MODULES):
        recorded, revision = exchange["response"]["body"], exchange.get("revision")
        if not is_modelled(exchange):
            if revision:
                replay.imitate(exchange)
            continue
        reply = replay.send(exchange)
        replay.learn(recorded, reply)
        expected, got = [essence(replay.translate(recorded))], [essence(reply)]
        if revision and exchange["user"]:
            query = {"action": "query", "prop": "revisions", "formatversion": 2}
            found = wiki.account().call(revids=replay.ours[str(revision["revid"])], **query)
            expected.append(signature(revision))
            got.append(signature(found["query"]["pages"][0]["revisions"][0]))
        compared += 1
        if got != expected:
            differing[exchange["seq"], exchange["name"]] = got, expected
    assert differing == {}
    assert compared > 140


def signature(revision):
    """Without the counts in the automatic summary, nor the values that it formats."""
    comment = re.sub(r"(?<=:\d)\|[|\d]* \*/", "", revision["comment"])
    return revision["user"], re.sub(r"(?<=\]\]: )[^[].*", "", comment)[:400]


def test_search_finds_what_was_recorded(wiki, shared_data):
    seed(wiki, shared_data)
    for exchange in recordings(shared_data, "wbsearchentities"):
        if exchange["name"] in ("label-two-hits", "alias", "continue", "none"):
            replies = exchange["response"]["body"], Replay(wiki).send(exchange)
            expected, got = (
                reply | {"search": [(hit["id"], hit["match"]) for hit in reply["search"]]}
                for reply in replies
            )
            assert got == expected


def test_a_revision_holds_the_entity_as_it_is_stored(wiki, shared_data):
    seed(wiki, shared_data)
    undo = {exchange["name"]: exchange for exchange in recordings(shared_data, "undo")}
    revid = Replay(wiki).send(undo["add-again"])["pageinfo"]["lastrevid"]
    asked = undo["revision-content"]
    replies = (
        asked["response"]["body"],
        wiki.account().call(**asked["request"]["params"] | {"revids": revid}),
    )
    expected, got = (
        essence(json.loads(reply["query"]["pages"][0]["revisions"][0]["slots"]["main"]["content"]))
        for reply in replies
    )
    assert got == expected


def test_a_statement_is_patched_as_recorded(wiki, shared_data):
    seed(wiki, shared_data)
    path = shared_data / "wikibase" / "api" / "rest-v1.json"
    rest = {exchange["name"]: exchange for exchange in json.loads(path.read_text())}
    statement_id = rest["add-statement-if-match-current"]["response"]["body"]["id"]
    source = Reference((snak("P854", "https://example.org/a"),))
    wiki.add(item("Q42", P27=statement("P27", "Q145", references=[source], id=statement_id)))

    def patch(name, **headers):
        url = wiki.url + rest[name]["request"]["path"].removeprefix("/w")
        body = rest[name]["request"]["body"]
        return wiki.account("Editor").session.patch(url, json=body, headers=headers)

    stale = {"If-Match": f'"{wiki.entity("Q42").page.lastrevid}"'}
    added = patch("add-reference-by-patch", **stale)
    assert essence(added.json()) == essence(rest["add-reference-by-patch"]["response"]["body"])
    edit = wiki.history("Q42")[-1]
    assert (edit["user"], added.headers["ETag"]) == ("Editor", f'"{edit["revid"]}"')
    refused = patch("add-reference-by-patch", **stale)
    assert (refused.status_code, refused.content) == (412, b"")
    failed, recorded = patch("patch-test-fails"), rest["patch-test-fails"]["response"]
    assert failed.status_code == recorded["status"]
    assert failed.json()["code"] == recorded["body"]["code"]
