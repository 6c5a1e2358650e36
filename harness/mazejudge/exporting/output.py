"""Puts a finished package in its place, whole or not at all, and replaces only our own files.

A folder lists the hash of each file in a record. In a zip, each entry's comment holds its hash.
"""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazejudge.base.errors import UsageError
from mazejudge.base.files import file_errors, read_bytes, some
from mazejudge.base.hashing import sha256
from mazejudge.exporting.package import Files, contents, is_script

# Kattis forbids hidden files. Among plain tests, any other file would be taken for data.
RECORD_NAMES = _VISIBLE_RECORD, _HIDDEN_RECORD = "mazejudge-export.txt", ".mazejudge-export"
_MARK = "mazejudge export "
_HEADING = "# The files that mazejudge wrote here. `export --force` replaces only these. "

Recogniser = Callable[[str, Callable[[], bytes]], bool]
"""Given a file's name and a way to read it: whether it is ours, though no record says so."""


class _Entry(NamedTuple):
    name: str
    read: Callable[[], bytes] | None
    """None for anything but a plain file."""
    recorded_hash: str | None = None


def check_place(output: Path, force: bool, sources: list[Path]) -> None:
    """What can be refused before any work is done."""
    with file_errors("write", output):
        if _is_free(output):
            return
        if any(source.resolve().is_relative_to(output.resolve()) for source in sources):
            raise UsageError(f"{output} holds the problem itself: choose another place")
    if not force:
        raise UsageError(
            f"{output} exists: choose another place, or pass --force if it is an earlier export"
        )


def check_ours(output: Path, recognises: Recogniser) -> None:
    with file_errors("read", output):
        if _is_free(output):
            return
        if output.is_dir():
            foreign = _foreign(_folder_entries(output), recognises)
        else:
            foreign = _foreign_in_zip(output, recognises)
    if foreign:
        raise UsageError(
            f"{output} holds {', '.join(some(foreign, 8))}, which mazejudge did not write or "
            "which changed since. Nothing was replaced: choose another place, or move that away"
        )


def write_output(files: Files, output: Path, as_zip: bool, check: Callable[[], None]) -> None:
    """`check` is called at the last moment, since the user may be working in the old export."""
    target = output.resolve()
    with file_errors("write", output):
        target.parent.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=".mazejudge-", dir=target.parent))
        new, old = staging / "new", staging / "old"
        try:
            (_write_zip if as_zip else write_folder)(files, new)
            check()
            if target.is_dir() and not as_zip and not any(target.iterdir()):
                # The folder stays: a shell may be standing in it.
                _move([(entry, target / entry.name) for entry in new.iterdir()])
            elif target.exists() and (target.is_dir() or not as_zip):
                _move([(target, old), (new, target)])
            else:
                new.replace(target)
        finally:
            if os.path.lexists(target) or not old.exists():  # Else `old` is the only copy.
                shutil.rmtree(staging, ignore_errors=True)


def write_folder(files: Files, folder: Path) -> None:
    lines = []
    for name, content in sorted(files.items()):
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data := contents(content))
        if is_script(name, data):
            path.chmod(0o755)
        lines.append(f"{sha256(data)}  {name}\n")
    record = _VISIBLE_RECORD if "problem.yaml" in files else _HIDDEN_RECORD
    listed = os.fsencode("".join(lines))
    (folder / record).write_bytes(_heading(listed) + listed)


def _heading(listed: bytes) -> bytes:
    """It holds the list's own hash, so that an edit to the record shows too."""
    return f"{_HEADING}{sha256(listed)[:16]}\n".encode()


def _write_zip(files: Files, path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            data = contents(content)
            info = zipfile.ZipInfo(name)  # With no date, so that equal problems give equal zips.
            info.external_attr = (0o100755 if is_script(name, data) else 0o100644) << 16
            info.comment = (_MARK + sha256(data)).encode()
            archive.writestr(info, data, zipfile.ZIP_DEFLATED, compresslevel=3)


def _move(moves: list[tuple[Path, Path]]) -> None:
    """All of them or, after an error or Ctrl-C, none."""
    try:
        for source, target in moves:
            source.rename(target)
    except BaseException:
        for source, target in reversed(moves):
            if not os.path.lexists(source):
                target.rename(source)
        raise


def _is_free(output: Path) -> bool:
    return not os.path.lexists(output) or (output.is_dir() and not any(output.iterdir()))


def _foreign(entries: Iterator[_Entry], recognises: Recogniser) -> list[str]:
    def is_ours(name: str, read: Callable[[], bytes] | None, recorded_hash: str | None) -> bool:
        if read is None:
            return False
        return sha256(read()) == recorded_hash if recorded_hash else recognises(name, read)

    return sorted(entry.name for entry in entries if not is_ours(*entry))


def _foreign_in_zip(path: Path, recognises: Recogniser) -> list[str]:
    unreadable = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
    if path.is_file():
        with suppress(*unreadable), zipfile.ZipFile(path) as archive:
            infos = archive.infolist()
            if infos and not archive.comment and min(i.header_offset for i in infos) == 0:
                return _foreign((_zip_entry(archive, info) for info in infos), recognises)
    raise UsageError(f"{path} exists and is no export, so it is not replaced: choose another place")


def _zip_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> _Entry:
    comment = info.comment.decode(errors="replace")
    recorded = comment.removeprefix(_MARK) if comment.startswith(_MARK) else None
    # A zip that anything else has packed has real dates, even if it holds the same files.
    may_be_ours = recorded or info.date_time[0] == 1980
    return _Entry(info.filename, partial(archive.read, info) if may_be_ours else None, recorded)


def _folder_entries(root: Path) -> Iterator[_Entry]:
    recorded = _recorded(root)
    pending = [root]
    while pending:
        for path in pending.pop().iterdir():
            name = str(path.relative_to(root))
            if path.is_symlink() or not (path.is_file() or path.is_dir()):
                yield _Entry(name, None)
            elif path.is_file():
                if not _is_bytecode_of_ours(name, recorded):
                    yield _Entry(name, partial(read_bytes, path), recorded.get(name))
            elif any(each.startswith(f"{name}/") for each in recorded) or (
                path.name[0] != "." and any(path.iterdir())
            ):
                pending.append(path)
            else:
                yield _Entry(f"{name}/", None)


def _recorded(root: Path) -> dict[str, str]:
    hashes: dict[str, str] = {}
    for record in RECORD_NAMES:
        data = read_bytes(root / record) if (root / record).is_file() else b""
        listed = data.partition(b"\n")[2]
        if data == _heading(listed) + listed:
            hashes |= {line[66:]: line[:64] for line in os.fsdecode(listed).splitlines()}
            hashes[record] = sha256(data)
    return hashes


def _is_bytecode_of_ours(name: str, recorded: dict[str, str]) -> bool:
    """Python leaves these when the user tries a validator."""
    path = Path(name)
    source = path.parent.parent / f"{path.name.partition('.')[0]}.py"
    return path.parent.name == "__pycache__" and path.suffix == ".pyc" and str(source) in recorded
