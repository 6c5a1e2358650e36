"""Files that travel from the host to a worker once, named by their SHA-256."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from mazejudge.base.cache import cache_folder
from mazejudge.base.errors import JudgeError
from mazejudge.running.streams import Content, content_chunks

_PARCEL_BYTES = 4 << 20

Blobs = Mapping[str, Content]
Piece = tuple[str, bytes, bool]
"""A blob's hash, its next bytes, and whether they are its last."""


def parcels(blobs: Blobs) -> Iterator[list[Piece]]:
    """Small files go together, and a large one in parts."""
    parcel: list[Piece] = []
    size = 0
    for digest, content in blobs.items():
        for chunk in content_chunks(content):
            parcel.append((digest, chunk, False))
            if (size := size + len(chunk)) >= _PARCEL_BYTES:
                yield parcel
                parcel, size = [], 0
        parcel.append((digest, b"", True))
    yield parcel


def blob_path(digest: str) -> Path:
    return cache_folder("blobs") / digest


def lacking(digests: Iterable[str]) -> list[str]:
    folder = cache_folder("blobs")
    missing = []
    for digest in digests:
        try:
            os.utime(folder / digest)  # Recent use keeps it in the cache.
        except OSError:
            missing.append(digest)
    return missing


def receive(transfer: str, parcel: list[Piece]) -> None:
    """On the worker. A blob gets its name only once its hash is right."""
    folder = cache_folder("blobs")
    for digest, data, is_last in parcel:
        partial = folder / f".partial-{transfer}"
        with partial.open("a+b") as file:
            file.write(data)
            if not is_last:
                continue
            file.seek(0)
            is_whole = hashlib.file_digest(file, "sha256").hexdigest() == digest
        if not is_whole:
            partial.unlink()
            raise JudgeError("a file was changed while it was being judged on")
        partial.replace(folder / digest)
