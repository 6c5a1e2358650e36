"""Single numbers of the kinds at which programs go wrong."""

from collections.abc import Sequence
from math import isqrt
from random import Random


def small(rng: Random, low: int, high: int, reach: int) -> int:
    middle = min(max(low, 0), high)
    return rng.randint(max(low, middle - reach), min(high, middle + reach))


def telling(rng: Random, low: int, high: int, others: Sequence[int]) -> int:
    """Tiny, at a bound, round, of any magnitude, or closely related to one of `others`."""
    way = rng.randrange(16 if others else 10)
    if way < 3:
        return small(rng, low, high, rng.choice((2, 5, 12, 40)))
    if way < 5:
        value = rng.choice((low, high, high, low + 1, high - 1))
    elif way < 7:
        return rng.randint(low, high)
    elif way < 10:
        value = small(rng, low, high, 1 << rng.randint(1, max(high, -low, 2).bit_length()))
        if way == 9:
            value = _rounded(rng, value)
    else:
        value = related(rng, others)
    return int(value) if low <= value <= high else small(rng, low, high, 10)


def related(rng: Random, others: Sequence[int]) -> int:
    one, other, factor = rng.choice(others), rng.choice(others), rng.choice((2, 2, 3, 4, 5, 10))
    ways = (one, one, one, one + other, abs(one - other), -one, one * factor, one // factor)
    return rng.choice((*ways, one * other)) + rng.choice((0, 0, 0, 1, -1))


def _rounded(rng: Random, value: int) -> int:
    size = abs(value) or 1
    near = (1 << size.bit_length() - 1, 10 ** (len(str(size)) - 1), isqrt(size) ** 2)
    return int(rng.choice(near) + rng.choice((0, 0, 1, -1))) * (-1 if value < 0 else 1)
