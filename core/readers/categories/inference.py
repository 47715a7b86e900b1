"""What the parts of the reader share."""

from typing import NamedTuple

from core.kb import KnowledgeBase
from core.readers.categories.sets import Category
from core.taxonomy.grammar import Grammar
from core.wikibase import Entity, Value

# Set by hand, and checked by `bench.categories`; learning replaces them with counts.
STATED = 0.9  # by the category's own item
USUAL = 0.85
DOUBTFUL = 0.6


class Subject(NamedTuple):
    """A page's item, and those of its categories that may say something about it."""

    item: Entity
    top: str | None  # the backbone's top class that it is under; None if it is a class itself
    categories: list[Category]
    title: str
    site: str
    language: str
    grammar: Grammar
    kb: KnowledgeBase


class Inference(NamedTuple):
    """A fact that a category implies."""

    property: str
    value: Value
    confidence: float
    category: str
    rule: str  # the same on every page, so that rejections can add up against it
    words: str = ""  # that name the value, within the category's name
