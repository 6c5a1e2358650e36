"""Counts the paths that a search without de-duplication walks.

All 64 counts live in one integer, a 64-bit lane for each cell, so a second costs a few shifts.
"""

from mazejudge_reference.falling_walls.bitboard import (
    ALL,
    GOAL,
    LEFT_COLUMN,
    RIGHT_COLUMN,
    START,
    deadly,
    fall,
)
from mazejudge_reference.falling_walls.board import SIDE

_LANE = 64
_ROW_LANES = [
    b"".join((b"\xff" if row >> column & 1 else b"\0") * 8 for column in range(SIDE))
    for row in range(256)
]


def _lanes(cells: int) -> int:
    rows = (cells & ALL).to_bytes(SIDE, "little")
    return int.from_bytes(b"".join([_ROW_LANES[row] for row in rows]), "little")


_NOT_LEFT, _NOT_RIGHT = _lanes(~LEFT_COLUMN), _lanes(~RIGHT_COLUMN)


def count_paths(walls: int, *, seconds: int = 15, until: int = GOAL) -> int:
    """The paths of every length up to `seconds`, or up to the first that ends in `until`."""
    counts, total, finish = _lanes(START) // ALL, 0, _lanes(until)
    for _ in range(seconds):
        counts += ((counts & _NOT_LEFT) >> _LANE) + ((counts & _NOT_RIGHT) << _LANE)
        counts += (counts >> SIDE * _LANE) + (counts << SIDE * _LANE)
        counts &= _lanes(~deadly(walls))
        total += counts % ALL  # The sum of the lanes, as with casting out nines.
        if not counts or counts & finish:
            break
        walls = fall(walls)
    return total
