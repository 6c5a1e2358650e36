"""Applies a `Comparison`. Its options mean what those of Kattis's default validator do."""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import Context, Decimal, localcontext
from itertools import zip_longest

from mazejudge.base.text import excerpt
from mazejudge.checking.results import CheckResult, Place
from mazejudge.checking.tokens import token_difference
from mazejudge.model.comparison import Comparison, KattisComparison
from mazejudge.running.streams import Content, content_chunks

# Stricter than float(), which also takes inf, nan and 1_0.
_NUMBER = re.compile(rb"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_RUN = re.compile(rb"\s+|\S+")
_ROUNDING = 1e-14
_EXACT = Context(prec=400, traps=[])
_END = "the end of the output"


def compare(comparison: Comparison, answer: Content, output: Content) -> CheckResult:
    """A fault says where the output first does not match."""
    if comparison.exact:
        return _byte_difference(content_chunks(answer), content_chunks(output))
    if not comparison.space_sensitive:
        fault = token_difference(content_chunks(answer), content_chunks(output))
        if fault is None:
            return CheckResult()
        if comparison.case_sensitive and not comparison.has_tolerance:
            return CheckResult(fault, place=Place(int(fault.partition(":")[0].split()[1])))
    wanted, got = (_runs(content_chunks(each)) for each in (answer, output))
    if not comparison.space_sensitive:
        wanted, got = ((run for run in each if not run.isspace()) for each in (wanted, got))
    number, note = 1, ""
    for expected, actual in zip_longest(wanted, got, fillvalue=b""):
        if expected != actual:
            if not _matches(comparison, expected, actual):
                shown = f"expected {_shown(expected)}, got {_shown(actual)}"
                place = Place(number, is_space=expected.isspace() or actual.isspace())
                return CheckResult(f"token {number}: {shown}", place=place)
            if not note and _is_another_integer(expected, actual):
                got_text, wanted_text = excerpt(actual), excerpt(expected)
                note = f"only the tolerance lets {got_text} pass for the integer {wanted_text}"
        number += not expected.isspace()
    return CheckResult(note=note)


def _matches(comparison: Comparison, expected: bytes, actual: bytes) -> bool:
    if not comparison.has_tolerance or (wanted := _number(expected)) is None:
        return not comparison.case_sensitive and expected.lower() == actual.lower()
    if (got := _number(actual)) is None:
        return False
    absolute, relative = comparison.absolute_tolerance or 0, comparison.relative_tolerance or 0
    spare = max(absolute, relative * abs(wanted)) - abs(got - wanted)
    if abs(spare) > _ROUNDING * max(abs(wanted), abs(got)) or isinstance(
        comparison, KattisComparison
    ):
        return spare >= 0
    with localcontext(_EXACT):  # On the very edge, doubles err either way.
        allowed = max(Decimal(str(absolute)), Decimal(str(relative)) * abs(_decimal(expected)))
        return abs(_decimal(actual) - _decimal(expected)) <= allowed


def _is_another_integer(expected: bytes, actual: bytes) -> bool:
    if not expected.lstrip(b"+-").isdigit():
        return False
    return abs(_EXACT.subtract(_decimal(actual), _decimal(expected))) >= 0.5


def _decimal(token: bytes) -> Decimal:
    return _EXACT.create_decimal(token.decode())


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


def _byte_difference(expected: Iterator[bytes], actual: Iterator[bytes]) -> CheckResult:
    wanted = got = b""
    line, passed = 1, 0
    while True:
        wanted, got = wanted or next(expected, b""), got or next(actual, b"")
        same = min(len(wanted), len(got))
        if not wanted and not got:
            return CheckResult()
        if wanted[:same] != got[:same] or not same:
            at = next((i for i in range(same) if wanted[i] != got[i]), 0)
            line += wanted.count(b"\n", 0, at)
            rests = [repr(each[at : at + 20])[1:] if each else _END for each in (wanted, got)]
            fault = f"line {line}: expected {rests[0]}, got {rests[1]}"
            return CheckResult(fault, place=Place(byte=passed + at))
        line, passed = line + wanted.count(b"\n", 0, same), passed + same
        wanted, got = wanted[same:], got[same:]
