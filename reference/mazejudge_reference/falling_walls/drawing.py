"""Draws a board second by second, for as long as the walls matter."""

from functools import partial
from itertools import pairwise

from mazejudge import Frame, Picture, Replay
from mazejudge_reference.falling_walls.bitboard import ALL, around, singles, to_bits, to_board
from mazejudge_reference.falling_walls.board import SIDE, Board
from mazejudge_reference.falling_walls.solver import frontiers, route

_LEGEND = {
    "@": ("player", "green"),
    "o": ("he can be here", "cyan"),
    "*": ("the rest of his route", "green"),
    "#": ("wall", "blue"),
}
_REPLAY_LEGEND = _LEGEND | {
    "o": ("he can be here", "bright_cyan"),
    "*": ("route ahead", "bright_green"),
    "x": ("a wall lands on him", "red"),
}


def draw(board: Board) -> Picture:
    walls = to_bits(board)
    if cells := route(board):
        caption = f"answer 1: he reaches the top-right cell in {len(cells) - 1} seconds"
        frames = _winning_frames(walls, cells)
    else:
        reached = frontiers(walls)
        caption = f"answer 0: wherever he goes, a wall lands on him in second {len(reached) - 1}"
        frames = [
            _frame(walls, second, dict.fromkeys(_places(frontier), "o" if second else "@"))
            for second, frontier in enumerate(reached)
        ]
    return Picture(caption=caption, frames=frames, legend=_LEGEND, replay=partial(_replay, board))


def _replay(board: Board) -> Replay:
    walls = to_bits(board)
    if cells := route(board):
        grids = [
            _frame(walls, second, dict.fromkeys(cells[second:], "*") | {cell: "@"}).rows
            for second, cell in enumerate(cells)
        ]
    else:
        grids = [frame.rows for frame in draw(board).frames]
    steps = [
        [(r, c, new[r][c]) for r, c in _places(ALL) if old[r][c] != new[r][c]]
        for old, new in pairwise(grids)
    ]
    if not cells:
        last = len(steps) - 1
        last_moves = around(frontiers(walls)[last]) & ~(walls << SIDE * last)
        steps[last] += [(r, c, "x") for r, c in _places(last_moves)]
    return Replay(rows=grids[0], steps=steps, unit="second", follow="@", legend=_REPLAY_LEGEND)


def _winning_frames(walls: int, cells: list[tuple[int, int]]) -> list[Frame]:
    frames: list[Frame] = []
    for second, (row, column) in enumerate(cells):
        marks = {(row, column): "@"}
        highest_wall = min(_places(walls << SIDE * second & ALL), default=(SIDE, 0))
        if row <= highest_wall[0]:
            return [*frames, _frame(walls, second, dict.fromkeys(cells[second:], "*") | marks)]
        frames.append(_frame(walls, second, marks))
    return frames


def _places(cells: int) -> list[tuple[int, int]]:
    return [divmod(cell.bit_length() - 1, SIDE) for cell in singles(cells)]


def _frame(walls: int, second: int, marks: dict[tuple[int, int], str]) -> Frame:
    rows = [
        "".join(marks.get((r, c), cell) if cell == "." else cell for c, cell in enumerate(row))
        for r, row in enumerate(to_board(walls << SIDE * second & ALL).rows)
    ]
    return Frame(title=f"second {second}", rows=rows)
