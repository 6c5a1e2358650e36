"""Keeps the cache within its size, and clears it."""

import fcntl
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mazejudge.base.cache import KINDS, cache_entries, cache_folder, cache_root, remove_entry
from mazejudge.base.errors import UsageError
from mazejudge.base.files import file_errors
from mazejudge.base.temporary import sweep_leftovers

_DEFAULT_MIB = 2048
_TIDY_EVERY_SECONDS = 60
_LONGEST_RUN_SECONDS = 86_400
_NEVER_EVICTED = ("results", "gate")
_STORE_SHARE = 4


def most_cache_bytes() -> int:
    given = os.environ.get("MAZEJUDGE_CACHE_MIB") or str(_DEFAULT_MIB)
    if not re.fullmatch("[0-9]{1,12}", given.strip()):
        raise UsageError(f"MAZEJUDGE_CACHE_MIB must be a whole number of MiB, not {given!r}")
    return int(given) << 20


def most_store_bytes() -> int:
    return most_cache_bytes() // _STORE_SHARE


def cache_sizes() -> dict[str, int]:
    return {kind: sum(map(_size, cache_entries(kind))) for kind in KINDS}


def clear_cache() -> None:
    for kind in KINDS:
        sweep_leftovers(cache_root() / kind)
        for entry in cache_entries(kind):
            with file_errors("remove", entry):
                remove_entry(entry)
        with suppress(OSError):  # Unless it is empty, it holds the user's files.
            (cache_root() / kind).rmdir()


@contextmanager
def using_cache() -> Iterator[None]:
    """Keeps other runs from removing entries meanwhile, and tidies up afterwards."""
    most, started = most_cache_bytes(), time.time()
    lock = None
    with suppress(OSError):  # A command that needs the cache will say what is wrong with it.
        cache_root().mkdir(parents=True, exist_ok=True)
        lock = os.open(cache_root(), os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_SH)
    try:
        yield
    finally:
        for folder in (None, *(cache_root() / kind for kind in KINDS)):
            sweep_leftovers(folder)
        if lock is not None:
            with suppress(OSError, UsageError):
                _evict(lock, most, started)
            os.close(lock)


def _evict(lock: int, most_bytes: int, started: float) -> None:
    """What this run used stays, since its report names files in the cache."""
    tidied = cache_folder("reads") / "last-tidied"
    if tidied.exists() and 0 <= time.time() - tidied.stat().st_mtime < _TIDY_EVERY_SECONDS:
        return
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        unused_since = started - 1  # File times are coarser than the clock.
    except BlockingIOError:
        unused_since = started - _LONGEST_RUN_SECONDS
    tidied.touch()
    sizes = {entry: _size(entry) for kind in KINDS for entry in cache_entries(kind)}
    excess = sum(sizes.values()) - most_bytes
    for used, entry in sorted((each.stat().st_mtime, each) for each in sizes):
        if excess <= 0 or used >= unused_since:
            return
        if entry.parent.name not in _NEVER_EVICTED:
            remove_entry(entry)
            excess -= sizes[entry]


def _size(entry: Path) -> int:
    paths = [os.path.join(folder, name) for folder, _, names in os.walk(entry) for name in names]
    total = 0
    for path in paths or [str(entry)]:
        with suppress(OSError):  # Another run may be at work.
            total += os.lstat(path).st_size
    return total
