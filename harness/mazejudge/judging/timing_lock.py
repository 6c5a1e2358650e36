"""Lets runs go side by side, or one of them go alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class TimingLock:
    """`with lock:` runs beside others; `with lock.alone():` waits for them and keeps them out."""

    def __init__(self) -> None:
        self._entrance = threading.Lock()
        self._left = threading.Condition()
        self._inside = 0

    def __enter__(self) -> None:
        with self._entrance, self._left:
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._left:
            self._inside -= 1
            self._left.notify()

    @property
    def is_awaited(self) -> bool:
        """Whether someone may be waiting to go alone."""
        return self._entrance.locked()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self._entrance:
            with self._left:
                self._left.wait_for(lambda: self._inside == 0)
            yield
