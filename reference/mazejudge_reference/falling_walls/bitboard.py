"""Sets of cells as 64-bit integers: bit `8 * row + column`."""

from mazejudge_reference.falling_walls.board import SIDE, Board

ALL = (1 << 64) - 1
START = 1 << 56
GOAL = 1 << 7
LEFT_COLUMN = 0x0101010101010101
RIGHT_COLUMN = LEFT_COLUMN << 7

_TO_BITS = str.maketrans(".#", "01")
_ROW_TEXTS = [f"{row:08b}"[::-1].replace("0", ".").replace("1", "#") for row in range(256)]


def to_bits(board: Board) -> int:
    return int("".join(board.rows).translate(_TO_BITS)[::-1], 2)


def to_board(walls: int) -> Board:
    return Board(tuple([_ROW_TEXTS[row] for row in walls.to_bytes(SIDE, "little")]))


def fall(cells: int) -> int:
    return (cells << SIDE) & ALL


def around(cells: int) -> int:
    """The cells and their eight neighbours."""
    cells |= (cells & ~LEFT_COLUMN) >> 1 | (cells & ~RIGHT_COLUMN) << 1
    return (cells | cells >> SIDE | cells << SIDE) & ALL


def deadly(walls: int) -> int:
    """The cells that hold a wall now, or will in a second."""
    return walls | fall(walls)


def singles(cells: int) -> list[int]:
    """Each cell as a set of its own."""
    found = []
    while cells:
        found.append(cells & -cells)
        cells &= cells - 1
    return found
