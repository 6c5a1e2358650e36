"""The rules of `falling-walls`, played second by second. It exists to check the solver."""

from itertools import product

from mazejudge_reference.falling_walls.board import Board


def simulate(board: Board) -> str:
    rows = list(board.rows)
    could_be = {(7, 0)}
    # The walls are gone after 8 seconds, and no cell is more than 7 moves from the goal.
    for _second in range(8 + 7):
        could_be = {
            (r + down, c + right)
            for (r, c), down, right in product(could_be, (-1, 0, 1), (-1, 0, 1))
            if 0 <= r + down < 8 and 0 <= c + right < 8 and rows[r + down][c + right] == "."
        }
        if (0, 7) in could_be:
            return "1"
        rows = ["." * 8, *rows[:-1]]
        could_be = {(r, c) for r, c in could_be if rows[r][c] == "."}
    return "0"
