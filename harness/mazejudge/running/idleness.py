"""Tells when a tree of processes has nothing left to do."""

import os
import time

_GRACE_SECONDS = 0.5


class IdleWatch:
    """Call `is_idle` now and then. Where /proc does not show the tree, time must do instead."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._started = time.monotonic()
        self._last: list[tuple[str, bytes]] | None = None

    def is_idle(self) -> bool:
        """Every thread is asleep, and none has run since the last call."""
        if not os.path.exists(f"/proc/{self._pid}/task/{self._pid}/children"):
            return time.monotonic() - self._started > _GRACE_SECONDS
        before, self._last = self._last, self._sleepers()
        return before is not None and before == self._last

    def _sleepers(self) -> list[tuple[str, bytes]] | None:
        """Each thread with its count of context switches; None if one is awake or just ended."""
        threads, pending = [], [str(self._pid)]
        try:
            while pending:
                tasks = f"/proc/{pending.pop()}/task"
                for thread in os.listdir(tasks):
                    with open(f"{tasks}/{thread}/status", "rb") as file:
                        status = file.read()
                    if not any(b"\nState:\t" + state in status for state in (b"S", b"Z")):
                        return None
                    threads.append((thread, status.partition(b"\nvoluntary_ctxt")[2]))
                    with open(f"{tasks}/{thread}/children") as children:
                        pending += children.read().split()
        except OSError:
            return None
        return threads
