"""Shapes of arrays, and of ranges. Each is `(rng, count, low, high)`."""

from collections.abc import Callable
from itertools import islice, pairwise
from random import Random

import numpy as np

from mazejudge.shapes.dice import Integers, cycled, held, order, picked, uniform

Shape = Callable[[Random, int, int, int], Integers]
# The sizes that a growing std::unordered_map of libstdc++ goes through.
_BUCKETS = (13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933)
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def _all(value: Callable[[Random, int, int], int]) -> Shape:
    return lambda rng, count, low, high: held([value(rng, low, high)], low, high).repeat(count)


def _ascending(rng: Random, count: int, low: int, high: int) -> Integers:
    return np.sort(uniform(rng, count, low, high))


def _small(rng: Random, count: int, low: int, high: int) -> Integers:
    reach, middle = rng.choice((1, 2, 3, 5, 10, count + 1)), min(max(low, 0), high)
    values = uniform(rng, count, max(low, middle - reach), min(high, middle + reach))
    return held(values, low, high)


def _large(rng: Random, count: int, low: int, high: int) -> Integers:
    return held(uniform(rng, count, high - (high - low + 9) // 10, high), low, high)


def _few_distinct(rng: Random, count: int, low: int, high: int) -> Integers:
    return picked(rng, count, [rng.randint(low, high) for _ in range(rng.randint(2, 4))])


def _magnitudes(rng: Random, count: int, low: int, high: int) -> Integers:
    shifts = uniform(rng, count, 0, max(high, -low).bit_length())
    values = uniform(rng, count, low, high)
    return np.minimum(np.maximum(values >> shifts.astype(values.dtype), low), high)


def _powers(rng: Random, count: int, low: int, high: int) -> Integers:
    base, limit = rng.choice((2, 2, 10)), max(high, -low)
    powers = (base**k for k in range(limit.bit_length() + 1))
    near = (sign * power + step for power in powers for sign in (1, -1) for step in (-1, 0, 1))
    return picked(rng, count, [value for value in near if low <= value <= high] or [high])


def _primes(rng: Random, count: int, low: int, high: int) -> Integers:
    found = filter(_is_prime, range(high, max(low, high - 5000, 2) - 1, -1))
    return picked(rng, count, list(islice(found, min(count + 1, 20))) or [high])


def _is_prime(number: int) -> bool:
    """Fermat's test: the rare number that fools it is as hard to factor."""
    return number in _WITNESSES or all(pow(w, number - 1, number) == 1 for w in _WITNESSES)


def _mountain(rng: Random, count: int, low: int, high: int) -> Integers:
    values = _ascending(rng, count, low, high)
    return np.concatenate([values[::2], values[1::2][::-1]])


def _zigzag(rng: Random, count: int, low: int, high: int) -> Integers:
    values = _ascending(rng, count, low, high)
    return np.column_stack([values, values[::-1]]).ravel()[:count]


def _anti_hash(rng: Random, count: int, low: int, high: int) -> Integers:
    """As many multiples of the bucket count as keep the table at that size, again and again."""
    step, size = 1, high - low + 1
    for smaller, buckets in pairwise(_BUCKETS):
        if (room := min((high - max(low, 0)) // buckets, buckets, count)) > smaller:
            step, size = buckets, room
    if step == 1:
        return uniform(rng, count, low, high)
    return high - held(cycled(order(rng, size), count), low, high) * step


def _anti_dict(rng: Random, count: int, low: int, high: int) -> Integers:
    """Fills the slots that CPython's dict probes for one key, and then repeats that key."""
    slots = 1 << max(3, (count * 9 // 10).bit_length() - 1)
    start = -(-max(low, 0) // slots) * slots
    if count < 16 or start + 2 * slots > min(high, 2**60):
        return uniform(rng, count, low, high)
    key = perturb = start + slots + 1
    slot, taken = key % slots, dict[int, bool]()
    while len(taken) < slots * 2 // 3 - 2:
        taken[start + slot] = True
        perturb >>= 5
        slot = (5 * slot + perturb + 1) % slots
    return held([*taken, *[key] * (count - len(taken))], low, high)


ARRAYS: dict[str, Shape] = {
    "random": uniform,
    "minimum": _all(lambda rng, low, high: low),
    "maximum": _all(lambda rng, low, high: high),
    "middle": _all(lambda rng, low, high: (low + high) // 2),
    "equal": _all(Random.randint),
    "extremes": lambda rng, count, low, high: picked(rng, count, [low, high]),
    "small": _small,
    "large": _large,
    "ascending": _ascending,
    "descending": lambda *given: _ascending(*given)[::-1],
    "few-distinct": _few_distinct,
    "magnitudes": _magnitudes,
    "powers": _powers,
    "primes": _primes,
    "mountain": _mountain,
    "zigzag": _zigzag,
    "anti-hash": _anti_hash,
    "anti-dict": _anti_dict,
}


def numbers(
    rng: Random, count: int, low: int, high: int, shape: str, distinct: bool = False
) -> Integers:
    if distinct and shape == "random" and high - low < 4 * count:
        return held(order(rng, high - low + 1)[:count], low, high) + low
    values = held(ARRAYS[shape](rng, count, low, high), low, high)
    if not distinct:
        return values
    # Each value moves as little as it must, and they keep their order by size.
    ranks, steps = np.argsort(values, kind="stable"), held(np.arange(count), low, high)
    spread = np.empty_like(values)
    least = np.maximum.accumulate(values[ranks] - steps)
    spread[ranks] = np.minimum(least, high - count + 1) + steps
    return spread


RANGES = ("random", "single", "whole", "ends", "long", "short", "nested")


def ranges(rng: Random, count: int, low: int, high: int, shape: str) -> tuple[Integers, Integers]:
    """The left ends and the right ends."""
    one, other = uniform(rng, count, low, high), uniform(rng, count, low, high)
    if shape == "single":
        other = one
    elif shape == "whole":
        one[:], other[:] = low, high
    elif shape == "ends":
        other = held(picked(rng, count, [low, high]), low, high)
    elif shape == "long":
        one, other = low + (one - low) // 20, high - (other - low) // 20
    elif shape == "short":
        other = np.minimum(one + (other - low) % 4, high)
    elif shape == "nested":
        one = low + (np.sort(one) - low) // 2
        other = high - (one - low)
    return np.minimum(one, other), np.maximum(one, other)
