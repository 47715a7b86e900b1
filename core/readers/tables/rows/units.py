"""A figure that a row gives twice, in two units."""

from math import isclose

from core.linking.cells import LinkedRow
from core.literals import convert

# foot, inch, mile, square mile, square foot, acre, pound, mile per hour
_IMPERIAL = {"Q3710", "Q218593", "Q253276", "Q232291", "Q857027", "Q81292", "Q100995", "Q211256"}
_ROUNDING = 0.05


def has_metric_twin(row: LinkedRow, column: int) -> bool:
    """Whether a cell's imperial figure is just another cell's metric one, converted."""
    own = row[column].quantity
    if not own or own.unit not in _IMPERIAL:
        return False
    metric = (
        cell.quantity for cell in row if cell.quantity and cell.quantity.unit not in _IMPERIAL
    )
    twins = filter(None, (convert(quantity, own.unit) for quantity in metric))
    return any(isclose(twin.number, own.number, rel_tol=_ROUNDING) for twin in twins)
