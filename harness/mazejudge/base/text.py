"""Bytes as text, and a stranger's text made safe to show."""

import codecs

# Only these hold zero bytes. Offered for other bytes, they win on short files by chance.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NAMES = {"utf_8": "a byte order mark (BOM)", "utf_32": "UTF-32", "cp949": "CP949"}
_NAMES |= dict.fromkeys(_WIDE[:3], "UTF-16")
LEGACY = "a legacy 8-bit encoding"


def is_plain_utf8(data: bytes) -> bool:
    """The form that judges expect. It is never left to a guess."""
    if b"\0" in data[:16] or data.startswith(codecs.BOM_UTF8):
        return False
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def decode(data: bytes, likely: str | None = None) -> tuple[str, str | None]:
    """The text and, unless it was plain UTF-8, what it was instead.

    A few odd bytes fit many code pages, so the `likely` one is taken if it fits.
    """
    if is_plain_utf8(data):
        return data.decode(), None
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import iana_name

    page = iana_name(likely or "cp1252", strict=False)
    offered = (
        _WIDE if b"\0" in data else ["utf_8", "utf_16", page, "latin_1" if likely else "cp949"]
    )
    # To its measure of disorder a maze is noise, so no reading is ruled out for that.
    readings = from_bytes(data, cp_isolation=offered, threshold=100, preemptive_behaviour=False)
    if not readings:
        return data.decode("latin-1"), LEGACY
    best = max(
        readings,
        key=lambda r: (r.bom, str(r).isascii(), bool(likely) and page in r.could_be_from_charset),
    )
    return str(best), _NAMES.get(best.encoding, LEGACY)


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
