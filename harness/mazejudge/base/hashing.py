"""Hashes of bytes and files, for keys and manifests."""

import hashlib
import os
import zlib

from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath, file_chunks, file_errors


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
    with file_errors("read", path):
        for chunk in file_chunks(path):
            digest.update(chunk)
    return digest.hexdigest()


def file_crc32(path: StrPath, crc: int = 0) -> int:
    for chunk in file_chunks(path):
        crc = zlib.crc32(chunk, crc)
    return crc


def has_hash(path: StrPath, *digests: str) -> bool:
    """Whether it is a file that can be read, and has one of these SHA-256 hashes."""
    try:
        return os.path.isfile(path) and file_sha256(path) in digests
    except UsageError:
        return False
