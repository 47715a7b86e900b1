"""A small world for the recommenders. Everyone in it has died, but for Eve and Finn."""

from core.wikibase import Time
from tests.support.entities import item, prop

ANN, BEN, CORA, DAN, EVE, FINN = (f"Q{number}" for number in range(101, 107))
PRIZE, TOWN = "Q201", "Q202"


def person(key, name, alive=False, **fields):
    life = {"P569": Time.of(1990)} if alive else {"P570": Time.of(1950)}
    return item(key, name, enwiki=name, P31="Q5", **life, **fields)


ENTITIES = [
    prop("P19", "place of birth"),
    prop("P26", "spouse"),
    prop("P27", "country of citizenship"),
    prop("P31", "instance of"),
    prop("P166", "award received"),
    item("Q5", "human"),
    item("Q38", "Italy", enwiki="Italy"),
    item(PRIZE, "Golden Brush", enwiki="Golden Brush"),
    item(TOWN, "Lucca", enwiki="Lucca"),
    person(ANN, "Ann Abbot", P26=BEN, P166=PRIZE, P27="Q38"),
    person(BEN, "Ben Birch", P27="Q38"),
    person(CORA, "Cora Cole", P166=PRIZE, P27="Q38"),
    person(DAN, "Dan Drew"),
    person(EVE, "Eve Ember", alive=True, P26=FINN, P19=TOWN),
    person(FINN, "Finn Frost", alive=True, P19=TOWN),
]
