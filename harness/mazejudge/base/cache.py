"""The cache folder. Entries are named by their content and appear in one step."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from mazejudge.base.files import file_errors

KINDS = {
    "results": "the results store",
    "programs": "compiled programs",
    "sets": "standard sets",
    "files": "mended and generated tests",
    "unpacked": "unpacked zips",
    "blobs": "files from a cluster's host",
    "gate": "a cluster worker's locks",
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


def cache_sizes() -> dict[str, int]:
    """The bytes of each kind."""
    sizes = dict.fromkeys(KINDS, 0)
    for kind in KINDS:
        for parent, _, names in os.walk(cache_root() / kind):
            for name in names:
                with suppress(OSError):  # Another run may be at work.
                    sizes[kind] += os.lstat(os.path.join(parent, name)).st_size
    return sizes


def clear_cache() -> None:
    """Only our own kinds: MAZEJUDGE_CACHE_DIR may name a folder that holds other things."""
    for kind in KINDS:
        if (folder := cache_root() / kind).is_dir():
            with file_errors("remove", folder):
                shutil.rmtree(folder)


@contextmanager
def staging_folder(kind: str) -> Iterator[Path]:
    """A folder in which to prepare an entry. It is removed unless `publish` took it."""
    parent = cache_folder(kind)
    with file_errors("write to the cache folder (MAZEJUDGE_CACHE_DIR moves it)", parent):
        folder = Path(tempfile.mkdtemp(prefix=".partial-", dir=parent))
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def publish(staged: Path, entry: Path) -> None:
    """Make `staged` the entry. If another process got there first, its equal entry stays."""
    try:
        staged.rename(entry)
    except OSError:
        if not entry.is_dir():
            raise
