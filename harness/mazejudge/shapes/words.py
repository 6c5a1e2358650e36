"""Shapes of words and grids, as places in an alphabet of `letters` letters."""

from collections.abc import Callable
from random import Random

import numpy as np

from mazejudge.shapes.dice import Integers, cycled, uniform


def _random(rng: Random, length: int, letters: int) -> Integers:
    return uniform(rng, length, 0, letters - 1)


def _one_letter_off(rng: Random, length: int, letters: int) -> Integers:
    word = np.zeros(length, np.int64)
    at = rng.choice((length - 1, length - 1, length // 2, rng.randrange(length + 1)))
    word[at : at + 1] = 1 % letters
    return word


def _periodic(rng: Random, length: int, letters: int) -> Integers:
    period = [0, *_random(rng, rng.randrange(3), min(letters, 3)), 1 % letters]
    return cycled(period, length)


def _palindrome(rng: Random, length: int, letters: int) -> Integers:
    half = _random(rng, (length + 1) // 2, rng.choice((min(letters, 2), letters)))
    return np.concatenate([half, half[: length // 2][::-1]])


def _thue_morse(rng: Random, length: int, letters: int) -> Integers:
    """Its halves have the same polynomial hash modulo 2**64, whatever the odd base."""
    word = np.array([rng.randrange(2)])
    while len(word) < length:
        word = np.concatenate([word, 1 - word])
    return word[:length] % letters


def _fibonacci(rng: Random, length: int, letters: int) -> Integers:
    shorter, word = np.array([0]), np.array([0, 1 % letters])
    while len(word) < length:
        shorter, word = word, np.concatenate([word, shorter])
    return word[:length]


def _brackets(rng: Random, length: int, letters: int) -> Integers:
    """As many of each of two letters, turned so that the first is never behind."""
    word = np.argsort(uniform(rng, length, 0, 2**40), kind="stable") % 2
    deepest = int(np.argmin(np.cumsum(1 - 2 * word))) + 1 if length else 0
    return np.roll(word, -deepest) % letters


WORDS: dict[str, Callable[[Random, int, int], Integers]] = {
    "random": _random,
    "one-letter": lambda rng, length, letters: np.zeros(length, np.int64),
    "last-letter": lambda rng, length, letters: np.full(length, letters - 1),
    "two-letters": lambda rng, length, letters: _random(rng, length, min(letters, 2)),
    "one-letter-off": _one_letter_off,
    "periodic": _periodic,
    "palindrome": _palindrome,
    "sorted": lambda *given: np.sort(_random(*given)),
    "thue-morse": _thue_morse,
    "fibonacci": _fibonacci,
    "brackets": _brackets,
}
GRIDS = ("random", "filled", "sparse", "checkered", "snake")


def grid(rng: Random, height: int, width: int, shape: str, cells: list[int]) -> Integers:
    """Row after row. The first of `cells` is the floor, and the second the wall."""
    floor, wall = cells[0], cells[1 % len(cells)]
    if shape in ("random", "sparse"):
        values = np.array(cells)[_random(rng, height * width, len(cells))]
        if shape == "sparse":
            values[uniform(rng, height * width, 0, 99) >= rng.choice((3, 15, 40))] = floor
        return values
    row, column = np.divmod(np.arange(height * width), max(width, 1))
    if shape == "checkered":
        return np.where((row + column) % 2, wall, floor)
    if shape == "snake":
        gap = np.where(row % 4 == 1, width - 1, 0)
        return np.where((row % 2 == 1) & (column != gap) & (row < height - 1), wall, floor)
    return np.full(height * width, floor)
