"""A value as it stands in a passage."""

from dataclasses import dataclass
from typing import Protocol

from core.documents.model import Span
from core.references.verify.lines import Passage
from core.wikibase import Value


@dataclass
class Found:
    """Where a value of the wanted kind stands, and how it compares with the statement's."""

    passage: Passage
    span: Span
    agrees: bool = True
    differs: bool = False  # neither is set for a vaguer value, such as the year alone
    value: Value | None = None
    doubt: str = ""  # a feature, where the match is less than literal

    def __post_init__(self) -> None:
        self.start, self.end = self.passage.covering(self.span)


class Finder(Protocol):
    """Looks for one value."""

    keywords: set[str]  # a line that states the value holds one of these folded strings

    def find(self, passage: Passage) -> list[Found]:
        """The value wherever it stands; for dates and quantities, the other ones too."""
