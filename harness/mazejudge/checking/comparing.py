"""Applies a `Comparison`. Its options mean what those of Kattis's default validator do."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from mazejudge.base.text import excerpt
from mazejudge.checking.tokens import token_difference
from mazejudge.model.comparison import Comparison
from mazejudge.running.streams import Content, content_chunks

# Stricter than float(), which also takes inf, nan and 1_0.
_NUMBER = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_RUN = re.compile(rb"\s+|\S+")
_END = "the end of the output"


def difference(comparison: Comparison, answer: Content, output: Content) -> str | None:
    """None if the output matches, or else where it first does not."""
    if comparison.exact:
        return _byte_difference(content_chunks(answer), content_chunks(output))
    if not comparison.space_sensitive:
        fault = token_difference(content_chunks(answer), content_chunks(output))
        if fault is None or (comparison.case_sensitive and not comparison.has_tolerance):
            return fault
    wanted, got = (_runs(content_chunks(each)) for each in (answer, output))
    if not comparison.space_sensitive:
        wanted, got = ((run for run in each if not run.isspace()) for each in (wanted, got))
    number = 1
    for expected, actual in zip_longest(wanted, got, fillvalue=b""):
        if expected != actual and not _matches(comparison, expected, actual):
            return f"token {number}: expected {_shown(expected)}, got {_shown(actual)}"
        number += not expected.isspace()
    return None


def _matches(comparison: Comparison, expected: bytes, actual: bytes) -> bool:
    if comparison.has_tolerance and (wanted := _number(expected)) is not None:
        relative = (comparison.relative_tolerance or 0) * abs(wanted)
        got = _number(actual)
        return got is not None and abs(got - wanted) <= max(
            comparison.absolute_tolerance or 0, relative
        )
    return not comparison.case_sensitive and expected.lower() == actual.lower()


def _number(token: bytes) -> float | None:
    return value if _NUMBER.fullmatch(token) and math.isfinite(value := float(token)) else None


def _shown(run: bytes) -> str:
    return f"the whitespace {run[:20].decode()!r}" if run.isspace() else excerpt(run) or _END


def _runs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Tokens, and the whitespace between them, in turn."""
    unfinished: list[bytes] = []
    for chunk in filter(None, chunks):
        runs = _RUN.findall(chunk)
        if unfinished and unfinished[0].isspace() == runs[0].isspace():
            unfinished.append(runs.pop(0))
        if runs:
            if unfinished:
                yield b"".join(unfinished)
            yield from runs[:-1]
            unfinished = runs[-1:]
    if unfinished:
        yield b"".join(unfinished)


def _byte_difference(expected: Iterator[bytes], actual: Iterator[bytes]) -> str | None:
    wanted = got = b""
    line = 1
    while True:
        wanted, got = wanted or next(expected, b""), got or next(actual, b"")
        same = min(len(wanted), len(got))
        if not wanted and not got:
            return None
        if wanted[:same] != got[:same] or not same:
            at = next((i for i in range(same) if wanted[i] != got[i]), 0)
            line += wanted.count(b"\n", 0, at)
            rests = [repr(each[at : at + 20])[1:] if each else _END for each in (wanted, got)]
            return f"line {line}: expected {rests[0]}, got {rests[1]}"
        line += wanted.count(b"\n", 0, same)
        wanted, got = wanted[same:], got[same:]
