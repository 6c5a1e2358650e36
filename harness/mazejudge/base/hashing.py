"""Hashes of bytes and files, for keys and manifests."""

import hashlib
import os

from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath, file_errors

_CHUNK_BYTES = 1 << 16


def content_key(*parts: bytes | str) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = os.fsencode(part)
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()[:24]


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_sha256(path: StrPath) -> str:
    digest = hashlib.sha256()
    with file_errors("read", path), open(path, "rb", buffering=0) as file:
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest()


def has_hash(path: StrPath, *digests: str) -> bool:
    """Whether it is a file that can be read, and has one of these SHA-256 hashes."""
    try:
        return os.path.isfile(path) and file_sha256(path) in digests
    except UsageError:
        return False
