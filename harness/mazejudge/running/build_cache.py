"""Compiled programs in the cache. Each lists its files, so that a damaged one is never run."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from mazejudge.base.cache import note_use
from mazejudge.base.hashing import file_crc32

_MAIN_FILE = ".main"
_CHECKSUM_FILE = ".mazejudge-checksum"


def seal(folder: Path, main: str) -> None:
    """`main` is the class to start, if the language has one."""
    (folder / _MAIN_FILE).write_text(main, encoding="utf-8")
    (folder / _CHECKSUM_FILE).write_bytes(_checksum(folder))
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755)


def main_if_whole(folder: Path) -> str | None:
    """What `seal` was given. None if the entry is missing or was damaged."""
    with suppress(OSError, ValueError):
        if (folder / _CHECKSUM_FILE).read_bytes() == _checksum(folder):
            note_use(folder)
            return (folder / _MAIN_FILE).read_text(encoding="utf-8")
    return None


def _checksum(folder: Path) -> bytes:
    total = 0
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.name != _CHECKSUM_FILE:
            total = file_crc32(path, zlib.crc32(os.fsencode(path.relative_to(folder)), total))
    return b"%d" % total
