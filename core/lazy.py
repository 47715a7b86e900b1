"""A sequence that is built on first use."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar, overload

T = TypeVar("T")


class Lazy(Sequence[T]):
    """Lets a run that reads only tables skip the cost of a page's prose."""

    def __init__(self, build: Callable[[], Iterable[T]]) -> None:
        self._build = build

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return tuple(self._build())

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
