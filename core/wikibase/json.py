"""The model to and from Wikibase JSON, in its old and new serialisations."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from core.wikibase.entities import Entity, PageInfo, Sitelink
from core.wikibase.statements import Reference, Snak, Statement
from core.wikibase.values import (
    Coordinate,
    EntityId,
    Monolingual,
    NoValue,
    Quantity,
    SomeValue,
    String,
    Time,
    Value,
)

Json = dict[str, Any]

CONCEPT_BASE = "http://www.wikidata.org/entity/"
_PREFIXES = {"item": "Q", "property": "P", "lexeme": "L", "mediainfo": "M", "entity-schema": "E"}
_ENTITY_TYPES = {prefix: entity_type for entity_type, prefix in _PREFIXES.items()}


def entity_from_json(data: Json) -> Entity:
    """Read an entity from a dump line or from `wbgetentities`."""

    def entries(key: str) -> Iterable[tuple[str, Any]]:
        # PHP writes an empty map as [].
        return (data.get(key) or {}).items()

    return Entity(
        data["id"],
        {language: term["value"] for language, term in entries("labels")},
        {language: term["value"] for language, term in entries("descriptions")},
        {language: tuple(t["value"] for t in terms) for language, terms in entries("aliases")},
        {pid: tuple(map(statement_from_json, group)) for pid, group in entries("claims")},
        {
            site: Sitelink(link["title"], tuple(link.get("badges", ())), link.get("url"))
            for site, link in entries("sitelinks")
        },
        data.get("datatype"),
        PageInfo(*map(data.get, PageInfo.__struct_fields__)),
    )


def statement_from_json(data: Json) -> Statement:
    """Read a statement with its qualifiers and references."""
    main = snak_from_json(data["mainsnak"])
    return Statement(
        main.property,
        main.value,
        main.datatype,
        _snaks_from_json(data, "qualifiers"),
        tuple(map(reference_from_json, data.get("references", ()))),
        data.get("rank", "normal"),
        data.get("id"),
        main.hash,
    )


def reference_from_json(data: Json) -> Reference:
    """Read one reference."""
    return Reference(_snaks_from_json(data, "snaks"), data.get("hash"))


def snak_from_json(data: Json) -> Snak:
    """Read a snak of any type."""
    kind = data["snaktype"]
    if kind == "value":
        value = value_from_json(data["datavalue"])
    else:
        value = SomeValue() if kind == "somevalue" else NoValue()
    return Snak(data["property"], value, data.get("datatype"), data.get("hash"))


def value_from_json(datavalue: Json) -> Value:
    """Read a `datavalue`; raises ValueError for a type that Wikibase does not have."""
    value = datavalue["value"]
    match datavalue["type"]:
        case "wikibase-entityid":
            return EntityId(
                value.get("id") or f"{_PREFIXES[value['entity-type']]}{value['numeric-id']}"
            )
        case "string":
            return String(value)
        case "time":
            return Time(
                value["time"],
                value["precision"],
                _concept_id(value["calendarmodel"]),
                value.get("timezone", 0),
                value.get("before", 0),
                value.get("after", 0),
            )
        case "quantity":
            unit = None if value["unit"] == "1" else _concept_id(value["unit"])
            return Quantity(value["amount"], unit, value.get("lowerBound"), value.get("upperBound"))
        case "monolingualtext":
            return Monolingual(value["text"], value["language"])
        case "globecoordinate":
            globe = _concept_id(value["globe"])
            return Coordinate(value["latitude"], value["longitude"], value["precision"], globe)
    raise ValueError(f"unknown value type {datavalue['type']!r}")


def _snaks_from_json(data: Json, key: str) -> tuple[Snak, ...]:
    groups = data.get(key)
    if not groups:
        return ()
    order = dict.fromkeys([*data.get(f"{key}-order", ()), *groups])
    return tuple(snak_from_json(snak) for pid in order for snak in groups.get(pid, ()))


def _concept_id(uri: str) -> str:
    return uri.rpartition("/")[2]


def entity_to_json(entity: Entity) -> Json:
    """Write an entity in today's serialisation."""
    data: Json = {
        "type": _entity_type(entity.id),
        "id": entity.id,
        **_present(datatype=entity.datatype, **asdict(entity.page)),
        "labels": {code: _term(code, text) for code, text in entity.labels.items()},
        "descriptions": {code: _term(code, text) for code, text in entity.descriptions.items()},
        "aliases": {
            code: [_term(code, text) for text in texts] for code, texts in entity.aliases.items()
        },
        "claims": {
            pid: list(map(statement_to_json, group)) for pid, group in entity.statements.items()
        },
    }
    if data["type"] == "item":
        data["sitelinks"] = {
            site: _present(site=site, title=link.title, badges=list(link.badges), url=link.url)
            for site, link in entity.sitelinks.items()
        }
    return data


def statement_to_json(statement: Statement) -> Json:
    """Write a statement as `wbsetclaim` takes it."""
    main = Snak(statement.property, statement.value, statement.datatype, statement.hash)
    return _present(
        mainsnak=snak_to_json(main),
        type="statement",
        **_snaks_to_json(statement.qualifiers, "qualifiers"),
        id=statement.id,
        rank=statement.rank,
        references=list(map(reference_to_json, statement.references)) or None,
    )


def reference_to_json(reference: Reference) -> Json:
    """Write one reference."""
    return _present(hash=reference.hash, **_snaks_to_json(reference.snaks, "snaks"))


def snak_to_json(snak: Snak) -> Json:
    """Write a snak of any type."""
    kind = {SomeValue: "somevalue", NoValue: "novalue"}.get(type(snak.value), "value")
    return _present(
        snaktype=kind,
        property=snak.property,
        hash=snak.hash,
        datavalue=value_to_json(snak.value),
        datatype=snak.datatype,
    )


def value_to_json(value: Value) -> Json | None:
    """Write a `datavalue`; somevalue and novalue have none."""
    match value:
        case EntityId(entity_id):
            entity_type = _entity_type(entity_id)
            numbered = entity_type not in ("form", "sense", "entity-schema")
            number = {"numeric-id": int(entity_id[1:])} if numbered else {}
            body = {"entity-type": entity_type, **number, "id": entity_id}
            return {"value": body, "type": "wikibase-entityid"}
        case String(text):
            return {"value": text, "type": "string"}
        case Monolingual():
            return {"value": asdict(value), "type": "monolingualtext"}
        case Time():
            body = asdict(value)
            body["calendarmodel"] = CONCEPT_BASE + body.pop("calendar")
            return {"value": body, "type": "time"}
        case Quantity(amount, unit, lower, upper):
            unit_uri = CONCEPT_BASE + unit if unit else "1"
            body = _present(amount=amount, unit=unit_uri, upperBound=upper, lowerBound=lower)
            return {"value": body, "type": "quantity"}
        case Coordinate():
            body = asdict(value) | {"altitude": None, "globe": CONCEPT_BASE + value.globe}
            return {"value": body, "type": "globecoordinate"}
    return None


def _snaks_to_json(snaks: Iterable[Snak], key: str) -> Json:
    groups: dict[str, list[Json]] = {}
    for snak in snaks:
        groups.setdefault(snak.property, []).append(snak_to_json(snak))
    return {key: groups, f"{key}-order": list(groups)} if groups else {}


def _entity_type(entity_id: str) -> str:
    if "-" in entity_id:
        return "form" if "-F" in entity_id else "sense"
    return _ENTITY_TYPES[entity_id[0]]


def _term(language: str, text: str) -> Json:
    return {"language": language, "value": text}


def _present(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
