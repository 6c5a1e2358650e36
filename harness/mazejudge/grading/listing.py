"""Lists what was handed in as one tree, in which a zip is one more folder."""

import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from mazejudge.base.archives import MOST_BYTES, MOST_ENTRIES, unpacked
from mazejudge.base.errors import UsageError
from mazejudge.base.files import MOST_DEPTH, file_errors, is_litter, is_zip

_REPOSITORY_MARKS = (".git", ".github")
_TOO_DEEP = f"its folders and zips are nested too deeply; the limit is {MOST_DEPTH} levels"
# What unpacking will name better.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


@dataclass(eq=False)
class Entry:
    """A file, a folder or a zip."""

    name: str
    path: Path
    shown: str
    """Its path as the user knows it."""
    is_folder: bool = False
    children: list["Entry"] = field(default_factory=list)
    fault: str = ""
    """Why it cannot be read."""
    is_repository: bool = False

    @property
    def stem(self) -> str:
        if self.is_folder:
            return re.sub(r"(?i)\.zip$", "", self.name)
        return re.sub(r"(?i)(?<=.)(\.[a-z][a-z0-9+]{0,3}(?=\.txt$)|\.tar)?\.[\w+]+$", "", self.name)

    def below(self) -> Iterator["Entry"]:
        for child in self.children:
            yield child
            yield from child.below()

    def files(self, place: str = "") -> Iterator[tuple[str, "Entry"]]:
        """Each file below it by its path from there, and each folder that cannot be read."""
        for child in self.children:
            if child.is_folder and not child.fault:
                yield from child.files(f"{place}{child.name}/")
            else:
                yield place + child.name, child


@dataclass
class _Size:
    bytes: int = 0
    entries: int = 0

    def add(self, size: int, entries: int) -> None:
        self.bytes += size
        self.entries += entries
        if self.bytes > MOST_BYTES or self.entries > MOST_ENTRIES:
            raise UsageError(
                f"with the zips in it, it unpacks to more than the limit of {MOST_BYTES >> 20:,} "
                f"MiB or {MOST_ENTRIES:,} entries"
            )


def listed(path: str) -> Entry:
    """A zip that breaks a limit by itself is its owner's fault; all together are nobody's."""
    if not os.path.exists(path):
        raise UsageError(f"there are no submissions at {path}: no such file or folder")
    top = Entry(_composed(os.path.basename(os.path.abspath(path))), Path(path), path)
    if not (is_zip(path) or os.path.isdir(path)):
        return top
    top.is_folder, total = True, _Size()
    zips = list(_fill_from_zip(top, 0) if is_zip(path) else _fill(top, top.path, 0))
    if top.fault:
        raise UsageError(f"cannot read {path}: {top.fault}")
    sizes = [_size_of(*each) for each in zips]
    if is_zip(path):
        with file_errors("read", path), zipfile.ZipFile(path) as archive:
            sizes.append(_Size(sum(i.file_size for i in archive.infolist()), len(archive.filelist)))
    try:
        for size in sizes:
            total.add(size.bytes, size.entries)
    except UsageError as error:
        raise UsageError(f"{path}: {error}. If you trust them, unpack them yourself") from None
    while zips:
        entry, depth = zips.pop()
        try:
            zips += [] if entry.fault else _fill_from_zip(entry, depth)
        except UsageError as error:
            entry.fault = str(error).replace(str(entry.path), "it")
    return top


def natural(name: str) -> list[str | int]:
    """A key by which `sol`, `sol-2` and `sol-10` come in that order."""
    parts = re.split(r"([0-9]{1,18})", os.path.splitext(name)[0].casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _fill_from_zip(entry: Entry, depth: int) -> list[tuple[Entry, int]]:
    folder, inside = unpacked(entry.path, keeps_links=False)
    return list(_fill(entry, folder.parent if inside else folder, depth))


def _fill(entry: Entry, folder: Path, depth: int) -> Iterator[tuple[Entry, int]]:
    """Gives the entry its children, and yields the zips below it, each with its depth."""
    try:
        found = sorted(os.scandir(folder), key=lambda each: (natural(each.name), each.name))
    except OSError as error:
        entry.fault = f"it cannot be read: {error.strerror}"
        return
    entry.is_repository = any(each.name in _REPOSITORY_MARKS for each in found)
    for each in found:
        if is_litter(each.name):
            continue
        name = _composed(each.name)
        child = Entry(name, Path(each.path), os.path.join(entry.shown, name))
        entry.children.append(child)
        child.is_folder = each.is_dir() or (each.is_file() and name.lower().endswith(".zip"))
        if each.is_symlink():  # It could pass off an answer, or a rival's source, as one's own.
            child.fault = "it is a link, which is not followed"
        elif not child.is_folder:
            child.fault = "" if each.is_file() else "it is not a plain file"
        elif depth >= MOST_DEPTH:
            child.fault = _TOO_DEEP
        elif each.is_dir():
            yield from _fill(child, child.path, depth + 1)
        else:
            yield child, depth + 1


def _size_of(entry: Entry, depth: int) -> _Size:
    """Measured before anything is unpacked. One that is too large gets a fault, and no size."""
    size = _Size()
    try:
        _measure(entry.path, depth, size)
    except UsageError as error:
        entry.fault = str(error)
        return _Size()
    return size


def _measure(file: Path | IO[bytes], depth: int, size: _Size) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            size.add(sum(info.file_size for info in members), len(members))
            for info in members:
                below = depth + len(re.findall(r"[/\\]", info.filename))
                if below > MOST_DEPTH:
                    raise UsageError(_TOO_DEEP)
                if info.filename.lower().endswith(".zip"):
                    with archive.open(info) as inner, tempfile.TemporaryFile() as copy:
                        shutil.copyfileobj(inner, copy)
                        _measure(copy, below + 1, size)
    except _UNREADABLE:
        return


def _composed(name: str) -> str:
    """macOS stores Korean names as separate letters, which other systems show apart."""
    return unicodedata.normalize("NFC", name)
