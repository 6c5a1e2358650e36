"""Temporary folders that a later run removes if `kill -9` left them behind.

Each is marked as ours, and locked for as long as the process that made it lives.
"""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mazejudge.base.files import remove_tree

_PREFIX = ".mazejudge-"
_MARK = "made-by-mazejudge"


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder, inside one that only we can enter. It may be renamed, to keep it."""
    private = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)).resolve()
    lock = os.open(private, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_SH)
        (private / _MARK).touch()
        (private / "work").mkdir()
        yield private / "work"
    finally:
        _remove(private)
        os.close(lock)


def sweep_leftovers(parent: Path | None = None) -> None:
    top, names = parent or Path(tempfile.gettempdir()), []
    with suppress(OSError):
        names = [name for name in os.listdir(top) if name.startswith(_PREFIX)]
    for name in names:
        with suppress(OSError):
            lock = os.open(top / name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                if os.fstat(lock).st_uid == os.geteuid() and (top / name / _MARK).exists():
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    _remove(top / name)
            finally:
                os.close(lock)


def _remove(private: Path) -> None:
    """The mark goes last."""
    remove_tree(private / "work")
    remove_tree(private)
