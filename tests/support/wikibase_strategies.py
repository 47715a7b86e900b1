"""Hypothesis strategies for the Wikibase model."""

from hypothesis import strategies as st

from core.wikibase import (
    Coordinate,
    Entity,
    EntityId,
    Monolingual,
    NoValue,
    Quantity,
    Reference,
    Sitelink,
    Snak,
    SomeValue,
    Statement,
    String,
    Time,
)
from core.wikibase.values import GREGORIAN, JULIAN

texts = st.text(min_size=1, max_size=8)
languages = st.sampled_from(["en", "mul", "ja", "pt-br"])
property_ids = st.sampled_from(["P1", "P2", "P30"])
entity_ids = st.sampled_from(["Q1", "Q20", "P3", "L4", "L4-F1", "L4-S2", "M5", "E6"])
amounts = st.decimals(-999, 999, places=2) | st.integers(-3, 3)

times = st.builds(
    lambda year, month, day, precision, calendar: Time(
        Time.of(year, month, day).time, precision, calendar
    ),
    st.sampled_from([-44, -1, 1, 1582, 1900, 1901, 2000]),
    st.integers(1, 12),
    st.integers(1, 28),
    st.integers(6, 11),
    st.sampled_from([GREGORIAN, JULIAN]),
)
values = st.one_of(
    st.builds(EntityId, entity_ids),
    st.builds(String, texts),
    st.builds(Monolingual, texts, languages),
    times,
    st.builds(Quantity.of, amounts, st.sampled_from([None, "Q11573"])),
    st.just(Quantity("+1.5", None, "+1.4", "+1.6")),
    st.builds(Coordinate, st.floats(-90, 90), st.floats(-180, 180), st.sampled_from([None, 0.01])),
    st.just(SomeValue()),
    st.just(NoValue()),
)
# JSON groups snaks by property, so only lists that are grouped can come back in their order.
snak_lists = st.lists(st.builds(Snak, property_ids, values), max_size=3).map(
    lambda snaks: tuple(sorted(snaks, key=lambda snak: snak.property, reverse=True))
)
statements = st.builds(
    Statement,
    st.just("P1"),
    values,
    qualifiers=snak_lists,
    references=st.lists(st.builds(Reference, snak_lists), max_size=2).map(tuple),
    rank=st.sampled_from(["preferred", "normal", "deprecated"]),
    id=st.none() | texts,
)
items = st.builds(
    Entity,
    st.just("Q1"),
    labels=st.dictionaries(languages, texts),
    aliases=st.dictionaries(languages, st.tuples(texts)),
    statements=st.dictionaries(st.just("P1"), st.lists(statements, max_size=2).map(tuple)),
    sitelinks=st.dictionaries(st.just("enwiki"), st.builds(Sitelink, texts)),
)
