"""An annotation job: what people are asked, and the rules that they work under."""

from typing import Annotated

from msgspec import Meta, Struct

from core.documents.model import Span
from core.errors import InputError

MAX_SENTENCES = 2000
MAX_ROLES = 9  # each has a digit key
NAME = r"^[\w][\w.-]{0,59}\Z"

Answers = tuple[str | None, ...]  # a role, or None, for each phrase of a unit
_Count = Annotated[int, Meta(ge=1, le=1_000_000)]


class Role(Struct, frozen=True):
    """`gloss` is the label of the property that it fills; `hints` name its usual fillers."""

    gloss: str = ""
    hints: tuple[str, ...] = ()


class Topic(Struct, frozen=True):
    """A frame as annotators see it. It holds if all the roles of one of `needs` are filled."""

    about: str
    roles: Annotated[dict[str, Role], Meta(max_length=MAX_ROLES)]
    needs: tuple[tuple[str, ...], ...]


class Question(Struct, frozen=True):
    """A phrase, and the roles that it is of the right form for."""

    span: Span
    roles: tuple[str, ...]


class Gold(Struct, frozen=True):
    answers: Answers
    explanation: str


class Unit(Struct, frozen=True):
    """One frame at one trigger. Those that share a trigger are cross-frame units."""

    text: str
    frame: str
    trigger: Span
    questions: Annotated[tuple[Question, ...], Meta(min_length=1)]
    gold: Gold | None = None

    def __post_init__(self) -> None:
        spans = (self.trigger, *(question.span for question in self.questions))
        if not all(0 <= start < end <= len(self.text) for start, end in spans):
            raise ValueError("a span is not within the text")
        if self.gold and not self.takes(self.gold.answers):
            raise ValueError("the gold answers are not among the choices")

    def takes(self, answers: Answers) -> bool:
        """Whether these are one of the choices for each phrase."""
        return len(answers) == len(self.questions) and all(
            answer is None or answer in question.roles
            for answer, question in zip(answers, self.questions, strict=True)
        )


class Rules(Struct, frozen=True):
    """`quiz` is a number of gold units, `seconds` the least for a unit, `cap` a person's units."""

    judgments: _Count = 3
    quiz: Annotated[int, Meta(ge=0)] = 5
    seconds: Annotated[int, Meta(ge=0, le=600)] = 4
    cap: _Count = 280

    def check(self, gold: int) -> None:
        """Raise InputError unless some of so many gold units are left after the quiz."""
        if self.quiz and gold <= self.quiz:
            raise InputError(
                f"a quiz of {self.quiz} needs more gold questions than {gold}, so that some are "
                "left to hide in the work: add some, or lower --quiz"
            )


class Job(Struct, frozen=True):
    """Its units are in the order in which they are best asked."""

    name: Annotated[str, Meta(pattern=NAME)]
    language: str
    rules: Rules
    topics: dict[str, Topic]
    units: tuple[Unit, ...]

    def __post_init__(self) -> None:
        for unit in self.units:
            asked = {role for question in unit.questions for role in question.roles}
            if unit.frame not in self.topics or not asked <= self.topics[unit.frame].roles.keys():
                raise ValueError(f"the frame {unit.frame!r} or one of its roles is not described")
        gold = sum(1 for unit in self.units if unit.gold)
        if gold == len(self.units):
            raise ValueError("there is no sentence to annotate")
        self.rules.check(gold)


class Judgment(Struct, frozen=True):
    """`unit` is a place in the job's units."""

    unit: int
    user: str
    answers: Answers
