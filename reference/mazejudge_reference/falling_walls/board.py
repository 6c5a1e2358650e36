"""The input of `falling-walls`."""

from dataclasses import dataclass

from mazejudge import Reader

SIDE = 8


@dataclass(frozen=True)
class Board:
    """Eight rows of eight cells, `.` or `#`. The bottom-left cell is empty."""

    rows: tuple[str, ...]


def read(reader: Reader) -> Board:
    rows = reader.grid(SIDE, SIDE, cells=".#")
    if rows[-1][0] == "#":
        reader.fail("expected '.' in the bottom-left cell, where the player starts, found '#'")
    return Board(rows)


def write(board: Board) -> str:
    return "\n".join(board.rows) + "\n"
