"""Families with one corridor that fills the grid, for the longest answers."""

from itertools import islice
from random import Random

from mazejudge_generators.fire.canvas import FIRE, FLOOR, RUNNER, WALL, Canvas, turned
from mazejudge_reference.fire.maze import Maze


def snake(rng: Random, size: int) -> Maze:
    """One corridor back and forth, with the fire at his heels: the answer is about half the cells.
    Catches small sentinels and integer types, and work per minute that grows with the grid."""
    canvas, _door = _snake(size)
    canvas[1, 1], canvas[1, 2] = FIRE, RUNNER
    return turned(rng, canvas.maze())


def snake_tie(rng: Random, size: int) -> Maze:
    """Runner and fire start at the two ends of a snake and tie at a door half way. Catches fire
    times that overflow or are capped."""
    canvas, door = _snake(size)
    cells = [layer[0] for layer in canvas.layers(canvas.index(1, 1))]
    cells = cells[: cells.index(door - size) + 1]
    canvas.cells[door] = WALL
    middle = max(i for i in range((len(cells) + 1) // 2) if cells[i] % size in (1, size - 2))
    canvas.cells[cells[middle] + (-1 if cells[middle] % size == 1 else 1)] = FLOOR
    canvas.cells[cells[0]], canvas.cells[cells[2 * middle]] = RUNNER, FIRE
    return turned(rng, canvas.maze())


def spiral(rng: Random, size: int) -> Maze:
    """One corridor from the centre outwards, and no fire. Catches small sentinels, deep recursion,
    and sweeping the grid until nothing changes."""
    canvas = Canvas(size, size)
    top, left, bottom, right = 1, 1, size - 2, size - 2
    while bottom - top >= 2:
        canvas.fill(top, max(left - 2, 0), top, right, FLOOR)
        canvas.fill(top, right, bottom, right, FLOOR)
        canvas.fill(bottom, left, bottom, right, FLOOR)
        canvas.fill(top + 2, left, bottom, left, FLOOR)
        top, left, bottom, right = top + 2, left + 2, bottom - 2, right - 2
    canvas[top, left - 2] = RUNNER
    return turned(rng, canvas.maze())


def staircase(rng: Random, size: int) -> Maze:
    """A snake along the diagonals, whose answer is two thirds of the cells. Catches sentinels and
    queues sized on the belief that half the cells is the most."""
    canvas = Canvas(size, size)
    for row in range(size):
        canvas.cells[row * size : (row + 1) * size] = islice(b"#.." * size, row % 3, row % 3 + size)
    canvas.wall_in()
    last = size - 2
    for diagonal in range(3, 2 * last + 1, 3):
        low, high = max(1, diagonal - last), min(last, diagonal - 1)
        canvas[(low, high) if diagonal % 2 else (high, low)] = FLOOR
    canvas[1, 1], canvas[last + 1, last] = RUNNER, FLOOR
    return turned(rng, canvas.maze())


def _snake(size: int) -> tuple[Canvas, int]:
    """A corridor from (1, 1) to a door in the last row; also the cell under its last turn."""
    canvas = Canvas(size, size)
    for row in range(1, size - 1, 2):
        end = size - 2 if row % 4 == 1 else 1
        canvas.fill(row, 1, row, size - 2, FLOOR)
        canvas[row + 1, end] = FLOOR
    canvas[size - 1, end] = FLOOR
    return canvas, canvas.index(size - 1, end)
