"""Reading and writing files with clear errors, and never half a file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mazejudge.errors import UsageError

StrPath = str | os.PathLike[str]

_NUMBER = re.compile(r"0*([0-9]+)")


@contextmanager
def file_errors(action: str, path: StrPath) -> Iterator[None]:
    """Turn an `OSError` into "cannot ACTION PATH: cause"."""
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot {action} {os.fspath(path)}: {error.strerror or error}") from error


def read_bytes(path: StrPath) -> bytes:
    with file_errors("read", path), open(path, "rb", buffering=0) as file:
        return file.readall()


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, keeping its permissions and any link that points to it."""
    target = path.resolve()
    partial = target.with_name(f".mazejudge-{os.urandom(6).hex()}.partial")
    with file_errors("write", path):
        try:
            partial.write_bytes(data)
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def visible_files(folder: Path) -> list[str]:
    """The files below a folder, relative to it, in natural order: 1, 2, 10.

    Hidden files and the litter of archivers and interpreters are left out.
    """

    def refuse(error: OSError) -> None:
        raise error

    found: list[str] = []
    with file_errors("read", folder):
        for parent, folders, files in os.walk(folder, onerror=refuse):
            folders[:] = [
                name for name in folders if not name.startswith((".", "__MACOSX", "__pyc"))
            ]
            prefix = "" if parent == str(folder) else os.path.relpath(parent, folder) + "/"
            found += [prefix + name for name in files if not name.startswith(".")]
    return sorted(found, key=_natural_key)


def _natural_key(name: str) -> str:
    """Numbers are prefixed by their length. Files that differ only in suffix stay together."""
    stem, _, suffix = name.rpartition(".") if "." in name else (name, "", "")
    padded = _NUMBER.sub(lambda number: f"{len(number[1]):03}{number[1]}", stem)
    return f"{padded}\0{stem}\0{suffix}"
