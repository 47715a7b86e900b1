"""The model to and from Wikibase JSON, in its old and new serialisations.

JSON of the wrong shape raises a ValueError that names the spot.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import convert
from msgspec.structs import asdict

from core.wikibase import wire
from core.wikibase.entities import Entity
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
_ENTITY_TYPES = {prefix: entity_type for entity_type, prefix in wire.PREFIXES.items()}


def entity_from_json(data: Json) -> Entity:
    """Read an entity from a dump line or from `wbgetentities`."""
    return convert(data, wire.WholeEntity).model()


def statement_from_json(data: Json) -> Statement:
    """Read a statement with its qualifiers and references."""
    return convert(data, wire.WholeStatement).model()


def reference_from_json(data: Json) -> Reference:
    """Read one reference."""
    return convert(data, wire.WholeReference).model()


def value_from_json(datavalue: Json) -> Value:
    """Read a `datavalue`."""
    shape: wire.DataValue = convert(datavalue, wire.DataValue)
    return shape.model()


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
            body = asdict(value) | {"calendarmodel": CONCEPT_BASE + value.calendar}
            del body["calendar"]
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
