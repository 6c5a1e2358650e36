"""Decides whether an output is right: by the problem's checker, or else by tokens."""

from collections.abc import Callable, Iterable
from typing import Any

from mazejudge.decoding import printable
from mazejudge.errors import JudgeError
from mazejudge.judging.tokens import token_difference
from mazejudge.problem import Problem


def output_fault(
    problem: Problem[Any] | None,
    value: Callable[[], object],
    expected: Iterable[bytes],
    actual: Iterable[bytes],
) -> str | None:
    """Why the output is wrong, or None. `value` gives the parsed input, if a checker needs it."""
    if problem is None or problem.check is None:
        return token_difference(expected, actual)
    texts = [b"".join(stream).decode(errors="replace") for stream in (expected, actual)]
    try:
        fault = problem.check(value(), *texts)
    except Exception as error:
        raise JudgeError(f"the checker failed: {error!r}") from error
    if fault is not None and not isinstance(fault, str):
        raise JudgeError(f"the checker returned {fault!r}; expected None or the reason for a WA")
    return None if fault is None else printable(fault) or "rejected by the checker"
