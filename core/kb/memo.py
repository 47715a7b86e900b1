"""A dictionary that cannot grow without bound."""

from typing import TypeVar

V = TypeVar("V")


class Memo(dict[str, V]):
    """Starts afresh when full, so that a hit costs no more than a dictionary's."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._weight = 0

    def keep(self, key: str, value: V, weight: int) -> None:
        """Remember a value whose size is `weight`, in the unit of the capacity."""
        self._weight += weight
        if self._weight > self._capacity:
            self.clear()
            self._weight = weight
        self[key] = value
