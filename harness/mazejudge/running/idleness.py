"""Looks at the programs below a launcher, to tell whether they have anything to do."""

import os
import time
from typing import NamedTuple

_GRACE_SECONDS = 0.5
_CPU_FIELDS = slice(11, 15)  # In /proc/PID/stat, counted from after the name.


class Activity(NamedTuple):
    is_asleep: bool
    """No thread is running, waiting for a core, or waiting for the disk."""
    wake_ups: int = 0
    cpu_seconds: float = 0


def activity_below(launcher: int) -> Activity | None:
    """None where /proc does not show a process's children."""
    if not os.path.exists(f"/proc/{launcher}/task/{launcher}/children"):
        return None
    is_asleep, wake_ups, ticks, pending = True, 0, 0, [str(launcher)]
    try:
        while pending:
            process = f"/proc/{pending.pop()}"
            name, _, fields = _read(f"{process}/stat").rpartition(b")")
            is_ours = name.endswith(b"(mazejudge-launc")  # It wakes all the time, to measure.
            ticks += 0 if is_ours else sum(map(int, fields.split()[_CPU_FIELDS]))
            for thread in os.listdir(f"{process}/task"):
                status = _read(f"{process}/task/{thread}/status")
                is_asleep &= b"\nState:\tS" in status or b"\nState:\tZ" in status
                if not is_ours:
                    wake_ups += int(status.partition(b"\nvoluntary_ctxt_switches:")[2].split()[0])
                pending += _read(f"{process}/task/{thread}/children").decode().split()
    except (OSError, IndexError):  # Something has just ended.
        return Activity(is_asleep=False)
    return Activity(is_asleep, wake_ups, ticks / os.sysconf("SC_CLK_TCK"))


class IdleWatch:
    """Call `is_idle` now and then. Where /proc does not show the tree, time must do instead."""

    def __init__(self, launcher: int) -> None:
        self._launcher = launcher
        self._started = time.monotonic()
        self._last: Activity | None = None

    def is_idle(self) -> bool:
        """Every thread is asleep, and none has run since the last call."""
        before, self._last = self._last, activity_below(self._launcher)
        if self._last is None:
            return time.monotonic() - self._started > _GRACE_SECONDS
        return self._last.is_asleep and before == self._last


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()
