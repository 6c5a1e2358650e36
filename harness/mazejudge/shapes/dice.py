"""Many random integers at once.

They come from the caller's `Random` alone, so no version of NumPy changes what a seed makes.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

Integers = Any
"""An array of int64 or, for huge bounds, of Python's integers. NumPy's types cannot tell."""
_NATIVE = 2**61  # Leaves room for a sum or a difference.


def held(values: Sequence[int] | Integers, low: int, high: int) -> Integers:
    """An array that can hold any value within the bounds, however large."""
    return np.asarray(values, np.int64 if low >= -_NATIVE and high <= _NATIVE else object)


def uniform(rng: Random, count: int, low: int, high: int) -> Integers:
    if count < 4 or low < -_NATIVE or high > _NATIVE:
        return held([rng.randint(low, high) for _ in range(count)], low, high)
    span = high - low + 1
    width = 4 if span <= 2**20 else 8
    raw = np.frombuffer(rng.randbytes(width * count), f"<u{width}")
    values = (raw % raw.dtype.type(span)).astype(np.int64)
    values += low
    return values


def picked(rng: Random, count: int, pool: Sequence[int]) -> Integers:
    return held(pool, min(pool), max(pool))[uniform(rng, count, 0, len(pool) - 1)]


def order(rng: Random, count: int) -> Integers:
    """0 to `count - 1`, shuffled. Each rides in the low bits of a random key."""
    mask = (1 << count.bit_length()) - 1
    keys = np.frombuffer(rng.randbytes(8 * count), "<i8") & ~mask | np.arange(count)
    keys.sort()
    return keys & mask


def cycled(values: Sequence[int] | Integers, count: int) -> Integers:
    return np.asarray(values)[np.arange(count) % len(values)]
