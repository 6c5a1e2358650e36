"""Copies of files that Windows has marked. The user's own files are never changed."""

import os
import re

from mazejudge.base.cache import cache_folder
from mazejudge.base.files import file_errors, read_bytes, write_atomically
from mazejudge.base.hashing import content_key
from mazejudge.base.text import decode
from mazejudge.running.streams import file_chunks

MENDED = "files whose form was mended in a copy"
_MARKED = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|(?:[\t-~]\0){2}")


def plain_text(path: str, *, mends_line_ends: bool) -> tuple[str, str | None]:
    """The file, or a copy in UTF-8 without a byte order mark; and what was wrong, if anything."""
    with file_errors("read", path):
        chunks = file_chunks(path)
        head = next(chunks, b"")
        has_crlf = mends_line_ends and b"\r\n" in head + next(chunks, b"")
        if not has_crlf and not _MARKED.match(head):
            return path, None
    text, encoding = decode(data := read_bytes(path))
    if encoding is None and not has_crlf:
        return path, None
    # Bytes in some other encoding are the problem's business, and stay as they are.
    mended = (text.encode() if _MARKED.match(head) else data).replace(b"\r\n", b"\n")
    found = encoding if _MARKED.match(head) and encoding else "Windows line ends (CRLF)"
    return stored(mended, os.path.splitext(path)[1]), f"{path}: found {found}"


def stored(data: bytes, suffix: str) -> str:
    path = cache_folder("files") / (content_key(data) + suffix)
    if not path.is_file() or read_bytes(path) != data:
        write_atomically(path, data)
    return str(path)
