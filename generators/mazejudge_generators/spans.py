"""The order in which shrink steps try to remove things."""

from collections.abc import Iterator


def spans(count: int) -> Iterator[range]:
    """Runs that cover `range(count)`: the whole, then halves, quarters, down to each single one."""
    length = count
    while length:
        for start in range(0, count, length):
            yield range(start, min(start + length, count))
        length //= 2
