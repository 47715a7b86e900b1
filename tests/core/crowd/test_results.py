import pytest
from msgspec.structs import replace

from core.crowd.jobs import Judgment
from core.crowd.progress import agreement
from core.crowd.results import gather
from core.crowd.trust import Standing, Status
from tests.support.annotation import BIRTH, RIGHT, WRONG, make_job, unit

FILLED, EMPTY = {"child": [(0, 3)], "place": [(16, 20)]}, {"child": [], "place": []}
STRAY, NONE = ("child", None), (None, None)
RIVALS = make_job(units=[unit(0), replace(unit(0), frame="rival")], topics={"rival": BIRTH})
PEOPLE = dict.fromkeys("ABC", Standing(Status.TRUSTED, 0, 0, 1))


def results(job, *answers, least=1):
    """Each of `answers` is what A, B and C said of one unit."""
    judgments = [
        Judgment(place, user, given)
        for place, own in enumerate(answers)
        for user, given in zip("ABC", own, strict=False)
    ]
    return gather(job, judgments, PEOPLE, least)


@pytest.mark.parametrize(
    ("birth", "rival", "expected"),
    [
        (RIGHT, NONE, [FILLED, EMPTY]),
        (RIGHT, STRAY, [FILLED, EMPTY]),
        (STRAY, RIGHT, [EMPTY, FILLED]),
        (RIGHT, RIGHT, [FILLED, FILLED]),
        (STRAY, NONE, [{"child": [(0, 3)], "place": []}, EMPTY]),
    ],
)
def test_the_frame_emerges_from_the_roles(birth, rival, expected):
    assert [line.roles for line in results(RIVALS, [birth], [rival]).labelled] == expected


def test_a_sentence_waits_for_all_its_units():
    assert results(RIVALS, [RIGHT] * 3, [NONE] * 2, least=3).labelled == []


def test_two_outvote_one_and_a_tie_teaches_nothing():
    [line] = results(make_job(), [WRONG, RIGHT, RIGHT]).labelled
    assert line.roles == FILLED
    tied = results(make_job(), [WRONG, RIGHT])
    assert (tied.labelled, tied.unsettled) == ([], 1)


def test_gold_is_neither_taught_nor_part_of_agreement():
    found = results(make_job(gold=1), [RIGHT] * 3, [RIGHT, WRONG, WRONG])
    assert (len(found.labelled), found.progress.agreement.share) == (1, 1)
    assert [(record.asked, record.missed) for record in found.gold] == [(3, 2)]


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (["aa", "bb", "a"], (1, 1)),
        (["aa", "aaa"], (1, None)),
        (["ab", "ab"], (0, -0.5)),
        (["aab", "bbb", "aa"], (0.75, 1 - 0.25 / (32 / 56))),
    ],
)
def test_agreement(phrases, expected):
    found = agreement(phrases)
    assert (found.share, found.alpha) == pytest.approx(expected)


def test_agreement_takes_two():
    assert agreement(["a", "b"]) is None
