"""The shapes of Wikibase JSON, in its old and new serialisations; `model` gives ours.

msgspec checks and fills them in one pass over the bytes, skipping each field not named here.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Raw, Struct, json

from core.wikibase import entities, statements, values

V = TypeVar("V")

PREFIXES = {"item": "Q", "property": "P", "lexeme": "L", "mediainfo": "M", "entity-schema": "E"}

Empty = tuple[()]  # PHP writes an empty map as []


class _Shape(Struct, gc=False):
    pass


class _EntityId(_Shape, rename="kebab"):
    id: str | None = None
    entity_type: str | None = None
    numeric_id: int | None = None


class _EntityIdValue(_Shape, tag="wikibase-entityid"):
    value: _EntityId

    def model(self) -> values.Value:
        body = self.value
        if body.id:
            return values.EntityId(body.id)
        if body.entity_type not in PREFIXES or not body.numeric_id:
            raise ValueError("an entity value has no id")
        return values.EntityId(f"{PREFIXES[body.entity_type]}{body.numeric_id}")


class _StringValue(_Shape, tag="string"):
    value: str

    def model(self) -> values.Value:
        return values.String(self.value)


class _Monolingual(_Shape):
    text: str
    language: str


class _MonolingualValue(_Shape, tag="monolingualtext"):
    value: _Monolingual

    def model(self) -> values.Value:
        return values.Monolingual(self.value.text, self.value.language)


class _Time(_Shape):
    time: str
    precision: int
    calendarmodel: str
    timezone: int = 0
    before: int = 0
    after: int = 0


class _TimeValue(_Shape, tag="time"):
    value: _Time

    def model(self) -> values.Value:
        t = self.value
        calendar = _concept_id(t.calendarmodel)
        return values.Time(t.time, t.precision, calendar, t.timezone, t.before, t.after)


class _Quantity(_Shape, rename="camel"):
    amount: str
    unit: str
    lower_bound: str | None = None
    upper_bound: str | None = None


class _QuantityValue(_Shape, tag="quantity"):
    value: _Quantity

    def model(self) -> values.Value:
        body = self.value
        unit = None if body.unit == "1" else _concept_id(body.unit)
        return values.Quantity(body.amount, unit, body.lower_bound, body.upper_bound)


class _Coordinate(_Shape):
    latitude: float
    longitude: float
    precision: float | None = None
    globe: str | None = None


class _CoordinateValue(_Shape, tag="globecoordinate"):
    value: _Coordinate

    def model(self) -> values.Value:
        body = self.value
        globe = _concept_id(body.globe) if body.globe else values.EARTH
        return values.Coordinate(body.latitude, body.longitude, body.precision, globe)


DataValue = (
    _EntityIdValue
    | _StringValue
    | _MonolingualValue
    | _TimeValue
    | _QuantityValue
    | _CoordinateValue
)


def _concept_id(uri: str) -> str:
    return uri.rpartition("/")[2]


class Snak(_Shape):
    """With no hash: hashes would make an index half as large again."""

    snaktype: Literal["value", "somevalue", "novalue"]
    property: str
    datavalue: DataValue | None = None
    datatype: str | None = None
    hash: ClassVar[str | None] = None

    def blank(self) -> values.Value:
        if self.snaktype == "value":
            raise ValueError(f"a {self.property} snak has no datavalue")
        return values.SomeValue() if self.snaktype == "somevalue" else values.NoValue()


def snak_models(groups: Mapping[str, Sequence[Snak]]) -> tuple[statements.Snak, ...]:
    snaks = []
    for group in groups.values():
        for snak in group:
            value = snak.datavalue.model() if snak.datavalue else snak.blank()
            snaks.append(statements.Snak(snak.property, value, snak.datatype, snak.hash))
    return tuple(snaks)


class Reference(_Shape):
    snaks: Mapping[str, Sequence[Snak]] | Empty = ()
    hash: str | None = None

    def model(self) -> statements.Reference:
        return statements.Reference(snak_models(self.snaks) if self.snaks else (), self.hash)


_decode_references = json.Decoder(list[Reference]).decode


@lru_cache(maxsize=1024)
def _references(text: bytes) -> tuple[statements.Reference, ...]:
    """A bot cites the same source for statement after statement, so each is decoded once."""
    return tuple(map(Reference.model, _decode_references(text)))


class Statement(_Shape):
    mainsnak: Snak
    qualifiers: Mapping[str, Sequence[Snak]] | Empty = ()
    id: str | None = None
    rank: statements.Rank = "normal"
    references: Raw = Raw()

    def model(self) -> statements.Statement:
        main = self.mainsnak
        return statements.Statement(
            main.property,
            main.datavalue.model() if main.datavalue else main.blank(),
            main.datatype,
            snak_models(self.qualifiers) if self.qualifiers else (),
            self.reference_models() if self.references else (),
            self.rank,
            self.id,
            main.hash,
        )

    def reference_models(self) -> tuple[statements.Reference, ...]:
        return _references(bytes(self.references))


# The Whole shapes add what a round trip needs and an index does not: hashes and stated orders.


class WholeSnak(Snak):
    hash: str | None = None  # type: ignore[misc]


class WholeReference(Reference, rename="kebab"):
    snaks: Mapping[str, Sequence[WholeSnak]] | Empty = ()
    snaks_order: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.snaks = _in_order(self.snaks or {}, self.snaks_order)


class WholeStatement(Statement, rename="kebab"):
    mainsnak: WholeSnak
    qualifiers: Mapping[str, Sequence[WholeSnak]] | Empty = ()
    qualifiers_order: tuple[str, ...] = ()
    references: tuple[WholeReference, ...] = ()  # type: ignore[assignment]

    def __post_init__(self) -> None:
        self.qualifiers = _in_order(self.qualifiers or {}, self.qualifiers_order)

    def reference_models(self) -> tuple[statements.Reference, ...]:
        return tuple(map(Reference.model, self.references))


def _in_order(groups: Mapping[str, V], order: tuple[str, ...]) -> dict[str, V]:
    return {key: groups[key] for key in (*order, *groups) if key in groups}


class Term(_Shape):
    value: str


class Sitelink(_Shape):
    title: str
    badges: tuple[str, ...] = ()
    url: str | None = None


# A TypedDict in place of one of these skips the languages or wikis that it does not name.
Terms = TypeVar("Terms", bound=dict[str, Term])
Aliases = TypeVar("Aliases", bound=dict[str, list[Term]])
Sitelinks = TypeVar("Sitelinks", bound=dict[str, Sitelink])

_decode_statements = json.Decoder(list[Statement]).decode


class Entity(_Shape, Generic[Terms, Aliases, Sitelinks]):
    """Its statements stay undecoded until they are asked for."""

    id: str
    type: str | None = None
    labels: Terms | Empty = ()
    descriptions: Terms | Empty = ()
    aliases: Aliases | Empty = ()
    claims: dict[str, Raw] | Empty = ()
    sitelinks: Sitelinks | Empty = ()
    datatype: str | None = None
    lastrevid: int | None = None
    modified: str | None = None
    pageid: int | None = None
    ns: int | None = None
    title: str | None = None

    def model(self, only: Container[str] | None = None) -> entities.Entity:
        """With all its statements, or `only` those for some properties."""
        return entities.Entity(
            self.id,
            {code: term.value for code, term in _entries(self.labels)},
            {code: term.value for code, term in _entries(self.descriptions)},
            {code: tuple([t.value for t in terms]) for code, terms in _entries(self.aliases)},
            {
                key: tuple(map(Statement.model, self.read_group(group)))
                for key, group in _entries(self.claims)
                if only is None or key in only
            },
            {
                site: entities.Sitelink(link.title, link.badges, link.url)
                for site, link in _entries(self.sitelinks)
            },
            self.datatype,
            entities.PageInfo(self.lastrevid, self.modified, self.pageid, self.ns, self.title),
        )

    def read_group(self, group: Any) -> list[Statement]:
        return _decode_statements(group)


UnfilteredEntity = Entity[dict[str, Term], dict[str, list[Term]], dict[str, Sitelink]]


class WholeEntity(UnfilteredEntity):
    claims: dict[str, list[WholeStatement]] | Empty = ()  # type: ignore[assignment]

    def read_group(self, group: Any) -> list[Statement]:
        return list(group)


def _entries(mapping: dict[str, V] | Empty) -> Iterable[tuple[str, V]]:
    return mapping.items() if mapping else ()
