"""The input of `falling-walls`."""

from mazejudge import Reader
from mazejudge_reference.kit.maze import Maze

SIDE = 8


class Board(Maze):
    """Eight rows of eight cells, `.` or `#`. The bottom-left cell is empty."""


def read(reader: Reader) -> Board:
    rows = reader.grid(SIDE, SIDE, cells=".#")
    if rows[-1][0] == "#":
        reader.fail("expected '.' in the bottom-left cell, where the player starts, found '#'")
    return Board(rows)


def write(board: Board) -> str:
    return "\n".join(board.rows) + "\n"
