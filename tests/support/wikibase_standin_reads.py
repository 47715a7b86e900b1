"""The Wikibase stand-in's reading modules."""

import json

from tests.support.wikibase_standin import (
    ENTITY_ID,
    STATEMENT_ID,
    by_property,
    owner,
    statements_by_id,
)
from tests.support.wikibase_standin_values import RefusalError, describe, refusal

TERMS = ("labels", "descriptions", "aliases")
ALL_PROPS = "info|sitelinks|aliases|labels|descriptions|claims|datatype"


def get_entities(repository, parameters):
    if "ids" in parameters:
        ids, missing = [text.upper() for text in _values(parameters, "ids")], {}
    elif "sites" in parameters and "titles" in parameters:
        ids, missing = _by_title(repository, parameters["sites"], _values(parameters, "titles"))
    else:
        message = "wikibase-api-illegal-ids-or-sites-titles-selector"
        raise RefusalError("param-missing", "Provide ids, or sites and titles", message)
    if not all(map(ENTITY_ID.fullmatch, ids)):
        raise refusal("no-such-entity")
    found = {entity_id: _entity(repository, entity_id, parameters) for entity_id in ids}
    if len(found) > repository.most_in_a_reply:
        kept = dict(list(found.items())[: repository.most_in_a_reply])
        return {"warnings": {"result": {"warnings": "This result was truncated"}}, "entities": kept}
    return {"entities": missing | found, "success": 1}


def _values(parameters, name):
    values = parameters[name].split("|")
    if len(values) > 50:
        raise RefusalError("toomanyvalues", f'Too many values supplied for parameter "{name}".')
    return values


def _by_title(repository, site, titles):
    owners = {
        revision.entity["sitelinks"][site]["title"]: entity_id
        for entity_id, revision in repository.latest.items()
        if site in revision.entity.get("sitelinks", ())
    }
    titles = [title.replace("_", " ") for title in titles]
    absent = [title for title in titles if title not in owners]
    return [owners[title] for title in titles if title in owners], {
        str(-number): {"site": site, "title": title, "missing": ""}
        for number, title in enumerate(absent, 1)
    }


def _entity(repository, entity_id, parameters):
    target = repository.redirects.get(entity_id, entity_id)
    redirected = target != entity_id
    if target not in repository.latest or (redirected and parameters.get("redirects") == "no"):
        return {"id": entity_id, "missing": ""}
    revision = repository.latest[target]
    props = parameters.get("props", ALL_PROPS).replace("/urls", "").split("|")
    entity = {k: v for k, v in revision.entity.items() if k in (*props, "type", "id", "datatype")}
    if "info" in props:
        entity |= _page(target) | {"lastrevid": revision.revid, "modified": revision.timestamp}
    if redirected:
        entity["redirects"] = {"from": entity_id, "to": target}
    if "languages" in parameters:
        for kind in entity.keys() & TERMS:
            entity[kind] = _in_languages(entity[kind], parameters, may_fall_back=kind != "aliases")
    if "sitefilter" in parameters and "sitelinks" in entity:
        sites = parameters["sitefilter"].split("|")
        entity["sitelinks"] = {k: v for k, v in entity["sitelinks"].items() if k in sites}
    return entity


def _in_languages(terms, parameters, may_fall_back):
    fallback = may_fall_back and "languagefallback" in parameters
    fallback = fallback and (terms.get("mul") or terms.get("en"))
    return {
        language: terms.get(language) or fallback | {"for-language": language}
        for language in parameters["languages"].split("|")
        if language in terms or fallback
    }


def _page(entity_id):
    is_item = entity_id[0] == "Q"
    title = entity_id if is_item else f"Property:{entity_id}"
    return {"pageid": int(entity_id[1:]), "ns": 0 if is_item else 120, "title": title}


def get_claims(repository, parameters):
    wanted = parameters.get("claim")
    if wanted and not STATEMENT_ID.fullmatch(wanted):
        raise refusal("invalid-guid")
    entity = repository.current(owner(wanted) if wanted else parameters["entity"]).entity
    statements = [
        statement
        for statement in statements_by_id(entity).values()
        if wanted in (None, statement["id"])
        and parameters.get("rank") in (None, statement["rank"])
        and parameters.get("property") in (None, statement["mainsnak"]["property"])
    ]
    return {"claims": by_property(statements)}


def search_entities(repository, parameters):
    """A prefix match that ignores case, as on Wikidata."""
    text, language = parameters["search"], parameters["language"]
    hits = [
        {"id": entity_id, "match": match}
        for entity_id, revision in repository.latest.items()
        if revision.entity["type"] == parameters.get("type", "item")
        and (match := _match(revision.entity, text, language))
    ]
    hits.sort(key=lambda hit: len(hit["match"]["text"]))
    limit = int(parameters.get("limit", 7))
    more = {"search-continue": limit} if len(hits) > limit else {}
    return {"searchinfo": {"search": text}, "search": hits[:limit], **more, "success": 1}


def _match(entity, text, language):
    for code in (language, "mul"):
        labels = [("label", entity["labels"][code])] if code in entity["labels"] else []
        for kind, term in labels + [("alias", term) for term in entity["aliases"].get(code, ())]:
            if term["value"].casefold().startswith(text.casefold()):
                return {"type": kind, "language": code, "text": term["value"]}
    return None


def query(repository, parameters):
    """The queries that are about entities, in format version 2; None for any other."""
    if parameters.get("srsearch", "").startswith("haswbstatement:"):
        return _holders(repository, *parameters["srsearch"].partition(":")[2].split("=", 1))
    return _revisions(repository, parameters)


def _holders(repository, property_id, text):
    """CirrusSearch's keyword, of which there is no recording."""
    property_id, text = property_id.strip('"'), text.strip('"')
    hits = [
        _page(entity_id)
        for entity_id, revision in repository.latest.items()
        for statement in revision.entity["claims"].get(property_id, ())
        if describe(statement["mainsnak"]).endswith((f": {text}", f": [[{text}]]"))
    ]
    return {"query": {"search": hits}}


def _revisions(repository, parameters):
    if parameters.get("prop") != "revisions":
        return None
    if (title := parameters.get("titles")) in repository.latest:
        history = [each for each in repository.revisions.values() if each.entity["id"] == title]
        limit = parameters.get("rvlimit", "1").replace("max", "500")
        found = history[::-1][: int(limit)]
    else:
        revids = parameters.get("revids", "0").split("|")
        found = [repository.revisions[n] for n in map(int, revids) if n in repository.revisions]
    if not found:
        return None
    props = parameters.get("rvprop", "ids|user|comment|timestamp").split("|")
    revisions = [_revision(revision, props) for revision in found]
    page = _page(found[0].entity["id"]) | {"revisions": revisions}
    return {"batchcomplete": True, "query": {"pages": [page]}}


def _revision(revision, props):
    fields = [name for name in ("user", "comment", "timestamp") if name in props]
    shown = {name: getattr(revision, name) for name in ("revid", "parentid", *fields)}
    if "content" in props:
        stored = json.loads(json.dumps(revision.entity), object_hook=_as_stored)
        model = f"wikibase-{stored['type']}"
        main = {"contentmodel": model, "contentformat": "application/json"}
        shown["slots"] = {"main": main | {"content": json.dumps(stored)}}
    return shown


def _as_stored(data):
    """In storage a snak has no datatype, and an empty map is a list."""
    if "snaktype" in data:
        data.pop("datatype", None)
    return data or []


READS = {
    "wbgetentities": get_entities,
    "wbgetclaims": get_claims,
    "wbsearchentities": search_entities,
    "query": query,
}
