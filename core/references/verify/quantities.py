"""Finding a quantity, in any unit that converts to the statement's, and a position."""

import re
from collections.abc import Iterator
from decimal import Decimal

from babel.numbers import get_currency_symbol

from core.documents.model import Span
from core.literals import convert, find_quantities, parse_coordinate, parse_quantity
from core.literals.units import UNITS
from core.references.verify.found import Found
from core.references.verify.lines import Passage
from core.references.verify.traits import TRAITS
from core.wikibase import Coordinate, Quantity, Relation, relate

_NUMBER = r"\d+(?:[.,]\d+)?"
_BY = r"(?: ?[cm]?m)? ?[x×] ?"
# Height first, with or without the letters: "H 76 × W 63 cm", but not "L 76 × W 63 cm".
_SIZES = re.compile(
    rf"(?<![\d/.,])(?<!\b[DLWdlw] )(?<!\b[DLWdlw]\. )({_NUMBER}){_BY}(?:[Ww]\.? ?)?({_NUMBER})"
    rf"(?:{_BY}(?:[Dd]\.? ?)?({_NUMBER}))? ?([^\W\d]+)"
)
_SUM = re.compile(r"([$£¥]) ?(\d(?:[\d,.]*\d)?)( [^\W\d]+)?")
_CONVERSION_ERROR = Decimal("0.01")
_CLEAR_DIFFERENCE = Decimal("0.1")


class QuantityFinder:
    """Finds quantities that could be this one, and says which of them are."""

    def __init__(self, quantity: Quantity, property_id: str) -> None:
        self._quantity = quantity
        self._property_id = property_id
        self.keywords = set("0123456789")

    def find(self, passage: Passage) -> list[Found]:
        if sizes := list(self._sizes(passage)):
            return sizes
        found = []
        for span, written in self._written(passage):
            if written.unit is None and self._quantity.unit:
                same = written.number == self._quantity.number
                found.append(Found(passage, span, same, False, written, "no_unit"))
            elif compared := self._compared(passage, span, written):
                found.append(compared)
        return found

    def _written(self, passage: Passage) -> Iterator[tuple[Span, Quantity]]:
        start = max(passage.line.value_start - passage.offset, 0)
        text = passage.text[start:].lstrip()
        language = "en" if passage.line.thing else passage.language
        if whole := parse_quantity(text, language, passage.line.label):
            yield (len(passage.text) - len(text), len(passage.text)), whole
            return
        found = [((f.start, f.end), f.value) for f in find_quantities(passage.text, language)]
        yield from sorted([*found, *self._sums(passage)], key=lambda each: each[0])

    def _sums(self, passage: Passage) -> Iterator[tuple[Span, Quantity]]:
        """A "$" that could be any dollar is taken for the statement's."""
        unit = UNITS.get(self._quantity.unit or "")
        symbol = get_currency_symbol(unit.currency, "en") if unit and unit.currency else ""
        for match in _SUM.finditer(passage.text):
            for end in (match.end(), match.end(2)) if symbol.endswith(match[1]) else ():
                amount = parse_quantity(passage.text[match.start(2) : end], passage.language)
                if amount and amount.unit is None:
                    yield (match.start(), end), Quantity(amount.amount, self._quantity.unit)
                    break

    def _sizes(self, passage: Passage) -> Iterator[Found]:
        """The number in "76 × 63 cm" that this property stands for."""
        if self._property_id in TRAITS.dimensions:
            group = TRAITS.dimensions.index(self._property_id) + 1
            for match in _SIZES.finditer(passage.text):
                written = parse_quantity(f"{match[group]} {match[4]}", passage.language)
                if written and (found := self._compared(passage, match.span(), written)):
                    found.doubt, found.differs = "size", False
                    yield found

    def _compared(self, passage: Passage, span: Span, written: Quantity) -> Found | None:
        wanted = self._quantity
        converted = convert(written, wanted.unit)
        if converted is None:
            return None
        gap = abs(converted.number - wanted.number)
        agrees = gap == 0
        if written.unit != wanted.unit and written.number:
            # One of the two was converted and rounded, so allow half of its last digit.
            rounding = (
                max(_step(wanted), _step(written) * abs(converted.number / written.number)) / 2
            )
            agrees = gap <= min(rounding, abs(wanted.number) * _CONVERSION_ERROR)
        differs = gap > abs(wanted.number) * _CLEAR_DIFFERENCE + _step(wanted)
        return Found(passage, span, agrees, differs, written)


def _step(quantity: Quantity) -> Decimal:
    return Decimal(1).scaleb(-len(quantity.amount.partition(".")[2]))


class PositionFinder:
    """Finds coordinates that stand alone in a field or cell."""

    def __init__(self, position: Coordinate) -> None:
        self._position = position
        self.keywords = {str(int(abs(position.latitude)))}

    def find(self, passage: Passage) -> list[Found]:
        start = max(passage.line.value_start - passage.offset, 0)
        written = parse_coordinate(passage.text[start:], passage.language)
        if written and relate(written, self._position) in (Relation.EQUAL, Relation.FINER):
            return [Found(passage, (start, len(passage.text)), value=written)]
        return []
