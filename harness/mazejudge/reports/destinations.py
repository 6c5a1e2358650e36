"""Finds out whether reports can be written, without leaving anything behind."""

import codecs
import os
import stat
import tempfile
from collections.abc import Mapping
from pathlib import Path

from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath, file_errors

# The suffixes of each kind of file, and how ours start.
_KINDS = {
    "html": ((".html", ".htm"), b"<!doctype html>"),
    "junit": ((".xml",), b"<?xml"),
    "csv": ((".csv",), codecs.BOM_UTF8 + b"rank,"),
}


def check_destinations(paths: Mapping[str, StrPath]) -> None:
    """`paths` maps the names of flags to their values."""
    taken: dict[str, str] = {}
    for kind, path in paths.items():
        if not os.fspath(path):
            raise UsageError(f"--{kind} needs a path, and got an empty one")
        if (other := taken.setdefault(os.path.realpath(path), kind)) != kind:
            raise UsageError(f"--{other} and --{kind} both name {os.fspath(path)}")
        if kind == "pages":
            _check_folder(path)
        else:
            check_file(path)
            _check_replaceable(kind, Path(path))


def check_file(path: StrPath) -> None:
    with file_errors("write", path):
        mode = _mode(path)
        if os.fspath(path).endswith(os.sep) or (mode and stat.S_ISDIR(mode)):
            raise OSError("it is a folder")
        # An atomic write would put a file in the place of a device or a pipe.
        if mode and not stat.S_ISREG(mode):
            raise OSError("it is not a regular file")
        _try_writing_in(Path(path).resolve().parent)


def _check_folder(path: StrPath) -> None:
    with file_errors("write to", path):
        mode = _mode(path)
        if mode and not stat.S_ISDIR(mode):
            raise OSError("it is not a folder")
        _try_writing_in(Path(path) if mode else Path(path).resolve().parent)


def _check_replaceable(kind: str, path: Path) -> None:
    """`--html a.py b.py`, with the report's name forgotten, must not destroy a solution."""
    suffixes, signature = _KINDS[kind]
    if path.suffix.lower() not in suffixes and path.exists():
        with file_errors("read", path), path.open("rb") as file:
            if file.read(len(signature)) not in (b"", signature):
                raise UsageError(
                    f"--{kind} would overwrite {path}, which is not a report: "
                    f"give a new name, or one that ends in {suffixes[0]}"
                )


def _mode(path: StrPath) -> int | None:
    try:
        return os.stat(path).st_mode
    except FileNotFoundError:
        return None


def _try_writing_in(folder: Path) -> None:
    if not folder.exists():
        raise OSError(f"there is no folder {folder}")
    tempfile.TemporaryFile(dir=folder).close()
