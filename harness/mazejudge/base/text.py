"""Turns bytes into text, whichever way an editor or a shell saved them."""

import codecs
from collections.abc import Sequence

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF32_BE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF16_LE, "utf-16", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16", "UTF-16"),
    (codecs.BOM_UTF8, "utf-8-sig", "a byte order mark (BOM)"),
)


def decode(data: bytes, legacy_encodings: Sequence[str] = ()) -> tuple[str, str | None]:
    """Return the text and, unless it was plain UTF-8, what it was instead.

    Bytes that are not UTF-8 are tried in `legacy_encodings`, then read as Latin-1.
    """
    for mark, encoding, name in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace"), name
    if unmarked := _unmarked_utf16(data):
        return data.decode(unmarked, "replace"), "UTF-16"
    for encoding in ("utf-8", *legacy_encodings):
        try:
            return data.decode(encoding), None if encoding == "utf-8" else encoding.upper()
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1"), "a legacy 8-bit encoding"


def _unmarked_utf16(data: bytes) -> str | None:
    head = data[:16]
    if len(data) % 2 == 0 and b"\0" in head:
        even, odd = head[::2], head[1::2]
        if all(even) and not any(odd):
            return "utf-16-le"
        if all(odd) and not any(even):
            return "utf-16-be"
    return None


def printable(text: str) -> str:
    """Spell out control characters, so that a stranger's text cannot steer a terminal."""
    return "".join(
        char if char.isprintable() or char in "\n\t" else ascii(char)[1:-1] for char in text
    )


def excerpt(data: bytes, limit: int = 40) -> str:
    """The start of `data` as safe text."""
    shown = printable(data[:limit].decode("utf-8", "backslashreplace"))
    return shown + "..." if len(data) > limit else shown


def readable(data: bytes, limit: int | None = None) -> str:
    """A program's output as text that JSON can hold. Terminals still need `printable`."""
    text = data[:limit].decode("utf-8", "backslashreplace")
    return text + "..." if limit is not None and len(data) > limit else text
