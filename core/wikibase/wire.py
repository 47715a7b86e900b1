"""The shapes of Wikibase JSON, in its old and new serialisations; `model` gives ours.

msgspec checks and fills them in one pass over the bytes, skipping each field not named here.
"""

from collections.abc import Iterable
from typing import ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from core.wikibase import entities, statements, values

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
    """Leaves out the hash, which would make an index half as large again."""

    snaktype: Literal["value", "somevalue", "novalue"]
    property: str
    datavalue: DataValue | None = None
    datatype: str | None = None
    hash: ClassVar[str | None] = None

    def model(self) -> statements.Snak:
        value = self.datavalue.model() if self.datavalue else self.blank()
        return statements.Snak(self.property, value, self.datatype, self.hash)

    def blank(self) -> values.Value:
        if self.snaktype == "value":
            raise ValueError(f"a {self.property} snak has no datavalue")
        return values.SomeValue() if self.snaktype == "somevalue" else values.NoValue()


class HashedSnak(Snak):
    hash: str | None = None  # type: ignore[misc]


S = TypeVar("S", bound=Snak)


def _in_order(groups: dict[str, list[S]], order: tuple[str, ...]) -> tuple[statements.Snak, ...]:
    snaks = []
    for key in groups if len(groups) == 1 else dict.fromkeys((*order, *groups)):
        for snak in groups.get(key, ()):
            snaks.append(snak.model())
    return tuple(snaks)


class Reference(_Shape, Generic[S], rename="kebab"):
    snaks: dict[str, list[S]] | Empty = ()
    snaks_order: tuple[str, ...] = ()
    hash: str | None = None

    def model(self) -> statements.Reference:
        snaks = _in_order(self.snaks, self.snaks_order) if self.snaks else ()
        return statements.Reference(snaks, self.hash)


class Statement(_Shape, Generic[S], rename="kebab"):
    mainsnak: S
    qualifiers: dict[str, list[S]] | Empty = ()
    qualifiers_order: tuple[str, ...] = ()
    id: str | None = None
    rank: statements.Rank = "normal"
    references: tuple[Reference[S], ...] = ()

    def model(self) -> statements.Statement:
        main = self.mainsnak
        return statements.Statement(
            main.property,
            main.datavalue.model() if main.datavalue else main.blank(),
            main.datatype,
            _in_order(self.qualifiers, self.qualifiers_order) if self.qualifiers else (),
            tuple(map(Reference.model, self.references)) if self.references else (),
            self.rank,
            self.id,
            main.hash,
        )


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


class Entity(_Shape, Generic[S, Terms, Aliases, Sitelinks]):
    id: str
    labels: Terms | Empty = ()
    descriptions: Terms | Empty = ()
    aliases: Aliases | Empty = ()
    claims: dict[str, list[Statement[S]]] | Empty = ()
    sitelinks: Sitelinks | Empty = ()
    datatype: str | None = None
    lastrevid: int | None = None
    modified: str | None = None
    pageid: int | None = None
    ns: int | None = None
    title: str | None = None

    def model(self) -> entities.Entity:
        return entities.Entity(
            self.id,
            {code: term.value for code, term in _entries(self.labels)},
            {code: term.value for code, term in _entries(self.descriptions)},
            {code: tuple([t.value for t in terms]) for code, terms in _entries(self.aliases)},
            {key: tuple(map(Statement.model, group)) for key, group in _entries(self.claims)},
            {
                site: entities.Sitelink(link.title, link.badges, link.url)
                for site, link in _entries(self.sitelinks)
            },
            self.datatype,
            entities.PageInfo(self.lastrevid, self.modified, self.pageid, self.ns, self.title),
        )


WholeEntity = Entity[HashedSnak, dict[str, Term], dict[str, list[Term]], dict[str, Sitelink]]

V = TypeVar("V")


def _entries(mapping: dict[str, V] | Empty) -> Iterable[tuple[str, V]]:
    return mapping.items() if mapping else ()
