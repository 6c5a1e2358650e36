"""A list that is made when it is first looked at, so that other commands do not pay for it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

Item = TypeVar("Item")


class Deferred(Sequence[Item]):
    is_deferred = True
    """`Problem` then does not check the items, which would make them."""

    def __init__(self, make: Callable[[], Sequence[Item]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> Sequence[Item]:
        return self._make()

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]
