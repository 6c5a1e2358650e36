"""Shrink and mutation steps for boards. They only propose; the engine reruns the solution."""

from collections.abc import Iterator
from random import Random

from mazejudge_generators.spans import spans
from mazejudge_reference.falling_walls.bitboard import (
    ALL,
    START,
    around,
    singles,
    to_bits,
    to_board,
)
from mazejudge_reference.falling_walls.board import SIDE, Board


def complexity(board: Board) -> tuple[int, ...]:
    return (to_bits(board).bit_count(),)


def clear_walls(board: Board) -> Iterator[Board]:
    """Clear runs of walls, long runs first."""
    walls = to_bits(board)
    each = singles(walls)
    for run in spans(len(each)):
        yield to_board(walls - sum(each[run.start : run.stop]))


def drop_lines(board: Board) -> Iterator[Board]:
    """Drop a row or a column, and add an empty one at the top or on the right."""
    for line in range(SIDE):
        without_row = ("." * SIDE, *board.rows[:line], *board.rows[line + 1 :])
        without_column = tuple(row[:line] + row[line + 1 :] + "." for row in board.rows)
        for rows in (without_row, without_column):
            yield to_board(to_bits(Board(rows)) & ~START)


def mutate(rng: Random, board: Board) -> Board:
    """Flip a cell, or move a wall to a neighbouring cell."""
    walls = to_bits(board)
    if walls and rng.randrange(2):
        wall = rng.choice(singles(walls))
        walls = walls ^ wall | rng.choice(singles(around(wall) ^ wall))
    else:
        walls ^= 1 << rng.randrange(SIDE * SIDE)
    return to_board(walls & ALL & ~START)
