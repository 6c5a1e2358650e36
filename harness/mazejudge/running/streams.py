"""The nameless files that are a program's standard input and output.

They are files, not pipes, because solutions stat, map and reopen their input, and because nobody
then has to be scheduled to feed or drain them. The input is a copy: a descriptor of the real file
would give away its path, and could be reopened for writing.
"""

import fcntl
import os
import stat
import sys
import tempfile
from collections.abc import Iterator

from mazejudge.base.files import StrPath, chunks, file_chunks

Content = bytes | StrPath | int
"""Bytes themselves, or the path or descriptor of a file that holds them."""


_MEMFD_FLAGS = 3  # MFD_CLOEXEC | MFD_ALLOW_SEALING
_ADD_SEALS, _SEAL_SIZE = 1033, 6  # F_ADD_SEALS; F_SEAL_SHRINK | F_SEAL_GROW


def nameless_file() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream", _MEMFD_FLAGS)
    if sys.platform == "linux":  # Portable builds of Python, such as conda's, may lack the call.
        import ctypes

        if (descriptor := ctypes.CDLL(None, use_errno=True).memfd_create(b"", _MEMFD_FLAGS)) < 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        return int(descriptor)
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def input_file(source: Content) -> int:
    """A copy of the bytes, or of the file, which never passes whole through Python."""
    copy = nameless_file()
    try:
        for chunk in content_chunks(source):
            while chunk:
                chunk = chunk[os.write(copy, chunk) :]
        os.lseek(copy, 0, os.SEEK_SET)
        if sys.platform == "linux":
            # No seal on writing: before Linux 6.7 it also forbids a shared read-only mapping.
            fcntl.fcntl(copy, _ADD_SEALS, _SEAL_SIZE)
    except BaseException:
        os.close(copy)
        raise
    return copy


def content_chunks(content: Content) -> Iterator[bytes]:
    if isinstance(content, bytes):
        return iter((content,))
    return chunks(content) if isinstance(content, int) else file_chunks(content)


def content_bytes(content: Content) -> bytes:
    return b"".join(content_chunks(content))


def left_file(folder: StrPath, name: str, most_bytes: int) -> bytes | None:
    """The start of a plain file that a program left. No link of its making is followed."""
    try:
        parent = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW | os.O_DIRECTORY)
        try:
            descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=parent)
        finally:
            os.close(parent)
    except OSError:
        return None
    try:
        status = os.fstat(descriptor)
        is_plain = stat.S_ISREG(status.st_mode)
        return os.pread(descriptor, min(status.st_size, most_bytes), 0) if is_plain else None
    finally:
        os.close(descriptor)
