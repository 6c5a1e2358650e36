"""The fast path for many integers. Whatever it declines is read token by token, to say why.

With commas for its spaces, a properly written table is JSON, whose parsers are strict and in C.
"""

import gc
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

_TO_COMMAS = bytes.maketrans(b" \n", b",,")
_WORTH_AN_IMPORT = 20_000
_INT64 = 2**63 - 1


def proper_integers(lines: Sequence[str], width: int, low: Any, high: Any) -> list[int] | None:
    """All the values, if each line is `width` integers within the bounds, in their proper form."""
    block = "\n".join(lines).encode(errors="replace")
    gaps = block.translate(None, b"-0123456789")
    if len(gaps) + 1 != len(lines) * width or not block or (b"-" in block and b"-0" in block):
        return None
    if gaps + b"\n" != (b" " * (width - 1) + b"\n") * len(lines):
        return None
    document = b"[%b]" % block.translate(_TO_COMMAS)
    try:
        if len(gaps) > _WORTH_AN_IMPORT and -_INT64 <= low <= high <= _INT64:
            with suppress(ImportError):  # An exported validator has only the standard library.
                return _decoded_within(document, -int(-low // 1), int(high // 1))
        import json

        values: list[int] = json.loads(document)
    except ValueError:
        return None
    return values if low <= min(values) and max(values) <= high else None


def rows_of(columns: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
    """Tuples of numbers make no cycle, yet the collector would double the time of making them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return list(zip(*columns, strict=True))
    finally:
        if was_enabled:
            gc.enable()


def _decoded_within(document: bytes, low: int, high: int) -> list[int] | None:
    import msgspec

    bounded: Any = Annotated[int, msgspec.Meta(ge=low, le=high)]
    try:
        return msgspec.json.decode(document, type=list[bounded])
    except msgspec.MsgspecError:
        return None
