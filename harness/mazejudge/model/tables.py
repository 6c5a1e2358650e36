"""The fast path for many integers. Whatever it declines is read token by token, to say why.

With commas for its spaces, a properly written table is JSON, whose parsers are strict and in C.
"""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import ceil, floor
from typing import Annotated, Any

_TO_COMMAS = bytes.maketrans(b" \n", b",,")
_WORTH_AN_IMPORT = 20_000
_INT64 = 2**63 - 1


def proper_integers(lines: Sequence[str], width: int, low: Any, high: Any) -> list[int] | None:
    """All the values, if each line is `width` integers within the bounds, in their proper form."""
    if (block := _block(lines, width)) is None:
        return None
    document = b"[%b]" % block.translate(_TO_COMMAS)
    if len(lines) * width > _WORTH_AN_IMPORT and -_INT64 <= low <= high <= _INT64:
        with suppress(ImportError):  # An exported validator has only the standard library.
            return _decoded(document, _within(low, high))
    import json

    try:
        values: list[int] = json.loads(document)
    except ValueError:
        return None
    return values if low <= min(values) and max(values) <= high else None


def proper_rows(lines: Sequence[str], bounds: Sequence[tuple[Any, Any]]) -> list[Any] | None:
    """The same for a long table whose columns have their own bounds, as tuples."""
    is_long = len(lines) * len(bounds) > _WORTH_AN_IMPORT
    if is_long and all(-_INT64 <= low <= high <= _INT64 for low, high in bounds):
        with suppress(ImportError), _without_collector():
            row = tuple.__class_getitem__(tuple(_within(*each) for each in bounds))
            if block := _block(lines, len(bounds)):
                return _decoded(b"[[%b]]" % block.replace(b"\n", b"],[").translate(_TO_COMMAS), row)
    return None


def rows_of(columns: Sequence[Sequence[Any]]) -> list[tuple[Any, ...]]:
    with _without_collector():
        return list(zip(*columns, strict=True))


@contextmanager
def _without_collector() -> Iterator[None]:
    """Tuples of numbers make no cycle, yet the collector would double the time of making them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _block(lines: Sequence[str], width: int) -> bytes | None:
    """The lines together, if they hold only digits, signs and the right gaps."""
    block = "\n".join(lines).encode(errors="replace")
    gaps = block.translate(None, b"-0123456789")
    if len(gaps) + 1 != len(lines) * width or not block or (b"-" in block and b"-0" in block):
        return None
    return block if gaps + b"\n" == (b" " * (width - 1) + b"\n") * len(lines) else None


def _within(low: Any, high: Any) -> Any:
    import msgspec

    return Annotated[int, msgspec.Meta(ge=ceil(low), le=floor(high))]


def _decoded(document: bytes, item: Any) -> list[Any] | None:
    import msgspec

    try:
        return msgspec.json.decode(document, type=list[item])
    except msgspec.MsgspecError:
        return None
