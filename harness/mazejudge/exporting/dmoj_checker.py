"""Compares an output with the answer, token by token, as the problem's source does.

DMOJ's own checkers mind line breaks and case. It calls `check` with the `args` of `init.yml`.
"""

import math
import re
from decimal import Context, Decimal, localcontext
from typing import Any

_NUMBER = re.compile(rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


def check(
    process_output: bytes,
    judge_output: bytes,
    case_sensitive: bool = True,
    space_sensitive: bool = False,
    absolute_tolerance: float = -1,
    relative_tolerance: float = -1,
    in_doubles: bool = False,
    **_: object,
) -> bool:
    """A tolerance below zero stands for none. `in_doubles` is how Kattis compares numbers."""
    number: Any = float if in_doubles else Decimal
    absolute, relative = number(str(absolute_tolerance)), number(str(relative_tolerance))

    def matches(expected: bytes, actual: bytes) -> bool:
        if max(absolute, relative) >= 0 and _is_number(expected):
            if not _is_number(actual):
                return False
            with localcontext(Context(prec=400, traps=[])):
                wanted, got = number(expected.decode()), number(actual.decode())
                return bool(abs(got - wanted) <= max(0, absolute, relative * abs(wanted)))
        return not case_sensitive and expected.lower() == actual.lower()

    wanted, got = (
        re.findall(rb"\s+|\S+", text) if space_sensitive else text.split()
        for text in (judge_output, process_output)
    )
    return len(wanted) == len(got) and all(
        token == got[index] or matches(token, got[index]) for index, token in enumerate(wanted)
    )


def _is_number(token: bytes) -> bool:
    return bool(_NUMBER.fullmatch(token)) and math.isfinite(float(token))
