"""The reference solver of `falling-walls`: breadth-first search over (second, cell).

Each second's frontier is one bit board, and the search ends within 15 seconds.
"""

from mazejudge_reference.falling_walls.bitboard import GOAL, START, around, deadly, fall, to_bits
from mazejudge_reference.falling_walls.board import SIDE, Board


def frontiers(walls: int) -> list[int]:
    """Where the player can be after each second, until he has won or is nowhere."""
    reached = [START]
    while reached[-1] and not reached[-1] & GOAL:
        reached.append(around(reached[-1]) & ~deadly(walls))
        walls = fall(walls)
    return reached


def route(board: Board) -> list[tuple[int, int]] | None:
    """A quickest route: the player's (row, column) at each second, from second 0."""
    reached = frontiers(to_bits(board))
    if not reached.pop():
        return None
    cells = [GOAL]
    for frontier in reversed(reached):
        before = around(cells[-1]) & frontier
        cells.append(cells[-1] & before or before & -before)
    return [divmod(cell.bit_length() - 1, SIDE) for cell in reversed(cells)]


def solve(board: Board) -> str:
    return "1" if frontiers(to_bits(board))[-1] else "0"
