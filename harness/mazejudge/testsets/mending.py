"""Copies of files that Windows has marked. The user's own files are never changed."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from mazejudge.base.cache import cache_folder, note_use
from mazejudge.base.files import file_chunks, file_errors, read_bytes, write_atomically
from mazejudge.base.hashing import has_hash
from mazejudge.base.text import decode

MENDED = "files whose form was mended in a copy"
_MARKED = re.compile(
    rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|\0\0\xfe\xff|(?:[\t-~]\0){2}|(?:\0[\t-~]){2}"
)


def plain_text(path: str, *, is_input: bool) -> tuple[str, str | None]:
    """The file, or a copy in UTF-8 without a byte order mark; and what was wrong, if anything.

    An input's line ends are mended too. Bytes in a legacy encoding are the problem's business.
    """
    suffix = ".in" if is_input else ".ans"
    with file_errors("read", path):
        if _MARKED.match(next(file_chunks(path), b"")):
            text, encoding = decode(read_bytes(path))
            if encoding:
                return stored(_with_lf(text.encode()), suffix), f"{path}: found {encoding}"
        if not (is_input and any(b"\r" in chunk for chunk in file_chunks(path))):
            return path, None
        if any(b"\r\n" in chunk for chunk in _whole_line_ends(path)):
            copy = _stored(lambda: map(_with_lf, _whole_line_ends(path)), suffix)
            return copy, f"{path}: found Windows line ends (CRLF)"
        if any(b"\n" in chunk or b"\0" in chunk for chunk in file_chunks(path)):
            return path, None  # Its CR is data.
        copy = _stored(lambda: (chunk.replace(b"\r", b"\n") for chunk in file_chunks(path)), suffix)
        return copy, f"{path}: found old Mac line ends (CR)"


def stored(data: bytes, suffix: str) -> str:
    return _stored(lambda: [data], suffix)


def stored_path(digest: str, suffix: str) -> Path:
    """Where `stored` keeps the bytes that have this SHA-256."""
    return cache_folder("files") / (digest[:24] + suffix)


def _stored(chunks: Callable[[], Iterable[bytes]], suffix: str) -> str:
    digest = hashlib.sha256()
    for chunk in chunks():
        digest.update(chunk)
    path = stored_path(digest.hexdigest(), suffix)
    if not has_hash(path, digest.hexdigest()):
        write_atomically(path, chunks())
    note_use(path)
    return str(path)


def _whole_line_ends(path: str) -> Iterator[bytes]:
    """The file in chunks, none of which ends inside a CRLF or a CRCRLF."""
    held = b""
    for chunk in file_chunks(path):
        chunk = held + chunk
        end = len(chunk) - chunk.endswith(b"\r") - chunk.endswith(b"\r\r")
        held = chunk[end:]
        yield chunk[:end]
    yield held


def _with_lf(data: bytes) -> bytes:
    """A file that was converted twice has CRCRLF."""
    return data.replace(b"\r\n", b"\n").replace(b"\r\n", b"\n")
