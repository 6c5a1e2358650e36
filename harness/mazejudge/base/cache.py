"""The cache folder. Entries are named by their content and appear in one step."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from mazejudge.base.files import file_errors
from mazejudge.base.temporary import temporary_folder


class Kind(NamedTuple):
    """A folder of the cache. It may hold the user's own files too, which are never touched."""

    about: str
    names: str
    """A pattern for the names that we give."""
    marks: tuple[str, ...] = ()
    """If our entries are folders: what each has in it."""


KINDS = {
    "results": Kind("the results store", r"store\.sqlite3(-wal|-shm|-journal)?"),
    "programs": Kind("compiled programs", "[0-9a-f]{24}", (".main",)),
    "headers": Kind("precompiled headers", "[0-9a-f]{24}", (".precompiled",)),
    "sets": Kind("standard sets", ".*-[0-9a-f]{12}", ("manifest.json",)),
    "files": Kind(
        "mended and generated tests",
        r"(made-)?[0-9a-f]{24}([.-].*)?|\.mazejudge-[0-9a-f]{12}\.partial",
    ),
    "unpacked": Kind("unpacked zips", "[0-9a-f]{24}(-links)?", ("zip",)),
    "reads": Kind("lists of the files that results depend on", r"[0-9a-f]{24}\.jsonl|last-tidied"),
    "reports": Kind("hashes of the reports that were written", "[0-9a-f]{24}"),
    "blobs": Kind("files from a cluster's host", r"[0-9a-f]{64}|\.partial-[0-9a-f]{32}"),
    "gate": Kind("a cluster worker's locks", "entrance|inside"),
}


def cache_root() -> Path:
    override = os.environ.get("MAZEJUDGE_CACHE_DIR")
    return (Path(override).expanduser() if override else user_cache_path("mazejudge")).resolve()


def cache_folder(kind: str) -> Path:
    """The cache's folder for one kind of entry. Other users cannot look into it."""
    folder = cache_root() / kind
    with file_errors("create the cache folder (MAZEJUDGE_CACHE_DIR moves it)", folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def cache_entries(kind: str) -> list[Path]:
    """Only what we wrote, told by its name and its form."""
    folder, (_, names, marks) = cache_root() / kind, KINDS[kind]
    with file_errors("read", folder):
        named = [folder / name for name in os.listdir(folder)] if folder.is_dir() else []
    return [
        path
        for path in named
        if re.fullmatch(names, path.name)
        and not path.is_symlink()
        and (all((path / mark).exists() for mark in marks) if marks else path.is_file())
    ]


def note_use(entry: Path) -> None:
    """What was used longest ago goes first when the cache is too large."""
    with suppress(OSError):
        os.utime(entry)


def remove_entry(entry: Path) -> None:
    """In one step, so that no run finds half of it."""
    with suppress(FileNotFoundError):
        if not entry.is_dir():
            entry.unlink()
            return
        try:
            with temporary_folder(entry.parent) as doomed:
                entry.rename(doomed / "entry")
        except OSError:  # The disk may be too full for even that.
            shutil.rmtree(entry)


@contextmanager
def staging_folder(kind: str) -> Iterator[Path]:
    """A folder in which to prepare an entry. It is removed unless `publish` took it."""
    parent = cache_folder(kind)
    with ExitStack() as stack:
        with file_errors("write to the cache folder (MAZEJUDGE_CACHE_DIR moves it)", parent):
            folder = stack.enter_context(temporary_folder(parent))
        yield folder


def publish(staged: Path, entry: Path) -> None:
    """Make `staged` the entry. If another process got there first, its equal entry stays."""
    try:
        staged.rename(entry)
    except OSError:
        if not entry.is_dir():
            raise
