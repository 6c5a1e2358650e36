"""A problem for mazejudge. Change it into your own, and run `mazejudge verify` as you go.

`read` and `solve` are enough: the tests are drawn from the bounds in `read`, from the smallest
input to the largest. Put tests that you write yourself into kept_tests/, as NAME.in.

statement.md has the rules. In solutions/, each folder names the verdict that its files must earn.
"""

from mazejudge import Problem, Reader

MAX_N = 10_000
MAX_VALUE = 10**9


def read(reader: Reader) -> list[int]:
    """Parses and validates at once: whatever this accepts is a legal input."""
    (count,) = reader.integers(N=(1, MAX_N))
    return reader.array(count, A=(-MAX_VALUE, MAX_VALUE))


def solve(values: list[int]) -> str:
    """The reference, which gives the answers."""
    best = ending_here = values[0]
    for value in values[1:]:
        ending_here = max(value, ending_here + value)
        best = max(best, ending_here)
    return str(best)


PROBLEM = Problem(
    name="starter",
    title="Best Stretch",
    time_limit_seconds=1,
    memory_limit_mib=256,
    read=read,
    solve=solve,
    samples=["5\n2 -3 4 -1 2\n"],
)
