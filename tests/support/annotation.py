"""Small annotation jobs, and people who do them."""

from core.crowd.desk import Desk
from core.crowd.jobs import Gold, Job, Question, Role, Rules, Topic, Unit
from core.crowd.store import Jobs, StoredJob

RIGHT, WRONG = ("child", "place"), ("place", None)
BIRTH = Topic("Somebody is born.", {"child": Role(), "place": Role()}, (("child", "place"),))


def unit(number, is_gold=False):
    questions = (Question((0, 3), ("child", "place")), Question((16, 20), ("child", "place")))
    gold = Gold(RIGHT, "Because it says so.") if is_gold else None
    return Unit(f"Ann was born in Rome ({number}).", "birth", (8, 12), questions, gold)


def make_job(work=1, gold=0, units=None, topics=None, **rules):
    """The job `births`, with no quiz and no least time unless they are asked for."""
    units = units or [unit(number, number >= work) for number in range(work + gold)]
    rules = Rules(**{"quiz": 0, "seconds": 0} | rules)
    return Job("births", "en", rules, {"birth": BIRTH} | (topics or {}), tuple(units))


def add_job(store, **fields):
    Jobs(store.database).add(make_job(**fields))
    return StoredJob(store.database, "births")


def work_through(job, user, answer=lambda turn: RIGHT, most=None):
    """Answer until there is nothing more, and give the units that were asked."""
    desk, asked = Desk(job, user), []
    while len(asked) != most and (turn := desk.turn()):
        desk.answer(turn.number, answer(turn))
        asked.append(turn.unit)
    return asked
