"""A problem for mazejudge. Change it into your own, and run `mazejudge verify` as you go.

statement.md has its rules. In solutions/, each folder names the verdict that its files must earn.
"""

from random import Random

from mazejudge import Family, Problem, Reader, Recipe

MAX_N = 200_000
MAX_VALUE = 10**9


def read(reader: Reader) -> list[int]:
    """Parses and validates at once: whatever this accepts is a legal input."""
    (count,) = reader.integers(N=(1, MAX_N))
    return reader.array(count, A=(-MAX_VALUE, MAX_VALUE))


def write(values: list[int]) -> str:
    return f"{len(values)}\n{' '.join(map(str, values))}\n"


def solve(values: list[int]) -> str:
    """The reference, which gives the answers."""
    best = ending_here = values[0]
    for value in values[1:]:
        ending_here = max(value, ending_here + value)
        best = max(best, ending_here)
    return str(best)


# A family takes all its randomness from `rng`. Its docstring is shown with the failures it finds.


def random(rng: Random, size: int) -> list[int]:
    """Small values of both signs."""
    return [rng.randint(-9, 9) for _ in range(size)]


def all_negative(rng: Random, size: int) -> list[int]:
    """Catches solutions that allow an empty stretch."""
    return [rng.randint(-MAX_VALUE, -1) for _ in range(size)]


def large_sums(rng: Random, size: int) -> list[int]:
    """Catches sums that overflow 32 bits."""
    return [rng.randint(-MAX_VALUE // 2, MAX_VALUE) for _ in range(size)]


PROBLEM = Problem(
    name="starter",
    title="Best Stretch",
    time_limit_seconds=1,
    memory_limit_mib=256,
    read=read,
    write=write,
    solve=solve,
    samples=["5\n2 -3 4 -1 2\n"],
    size_means="the number of values",
    families=[
        Family(random, 1, MAX_N),
        Family(all_negative, 1, MAX_N),
        Family(large_sums, 1, MAX_N),
    ],
    standard_set=[
        *(Recipe("random", size) for size in (1, 2, 3, 5, 10, 10, 100, 1000)),
        *(Recipe("all-negative", size) for size in (1, 2, 10)),
        *(Recipe("large-sums", size) for size in (2, 100, MAX_N)),
    ],
)
