"""The processor cores that we may use."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mazejudge.base.errors import UsageError

_PROCESSOR_FIELD = 36  # In /proc/self/stat, counted from after the name.


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def timing_workers(jobs: int | None) -> int:
    """How many programs to time at once: more than the cores would distort each other."""
    if jobs is not None and jobs < 1:
        raise UsageError(f"-j must be at least 1, not {jobs}")
    return min(jobs or core_count(), core_count())


def cores_from_here() -> list[int]:
    """Our cores, from the one that we are on: the scheduler knows which is free."""
    if sys.platform != "linux":
        return []
    with open("/proc/self/stat", "rb") as status:
        current = int(status.read().rpartition(b")")[2].split()[_PROCESSOR_FIELD])
    return sorted(os.sched_getaffinity(0), key=lambda core: (core < current, core))


@contextmanager
def on_core(core: int) -> Iterator[None]:
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)
