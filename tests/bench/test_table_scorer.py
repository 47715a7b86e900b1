import pytest

from bench.calibration import lowest_threshold
from bench.tables.scorer import cpa, cta
from tests.support.entities import item, prop


@pytest.fixture
def kb(make_kb):
    return make_kb(item("Q2", P279="Q1"), prop("P131", P1647="P276"), prop("P36", P1696="P1376"))


def described(*statements):
    def statement(subject, key, value, *qualifiers):
        named = [[name, {"col": column}] for name, column in qualifiers]
        return {
            "subject": {"col": subject},
            "property": key,
            "value": {"col": value},
            "qualifiers": named,
        }

    return {"types": {"0": "Q1", "1": "Q1"}, "statements": [statement(*s) for s in statements]}


@pytest.mark.parametrize(
    ("predicted", "gold", "precision", "recall"),
    [
        ([(0, "P131", 1)], [(0, "P131", 1)], 1, 1),
        ([(0, "P276", 1)], [(0, "P131", 1)], 0.8, 0.8),
        ([(0, "P131", 1)], [(0, "P276", 1)], 0.7, 0.7),
        ([(1, "P1376", 0)], [(0, "P36", 1)], 1, 1),
        ([(0, "P131", 2)], [(0, "P131", 1)], 0.5, 0.5),
        ([(0, "P131", 1)], [(0, "P131", 1, ("P585", 2))], 1, 2 / 3),
        ([], [(0, "P131", 1)], 1, 0),
    ],
)
def test_relations(kb, predicted, gold, precision, recall):
    score = cpa(kb, described(*predicted), [described(*gold)])
    assert score[:2] == pytest.approx((precision, recall))


def test_types_take_the_best_alternative(kb):
    golds = [{"types": {"0": "Q9"}}, {"types": {"0": "Q2", "1": "Q1"}}]
    assert cta(kb, {"types": {"0": "Q1"}}, golds)[:2] == pytest.approx((0.8, 0.4))


def test_the_threshold_keeps_the_most_at_a_precision():
    assert lowest_threshold([(0.9, True), (0.7, True), (0.5, False), (0.4, True)], 0.9) == 0.7
