"""Families without a plot: random cells, and mazes with a runner, doors and fires dropped in."""

from random import Random

from mazejudge_generators.fire.canvas import FIRE, RUNNER, maze_of
from mazejudge_generators.kit import carving
from mazejudge_generators.kit.canvas import FLOOR, WALL, Canvas
from mazejudge_reference.fire.maze import Maze

_BIT_PAIRS = [
    bytes(FLOOR if byte >> shift & 3 else WALL for byte in range(256)) for shift in (0, 2, 4, 6)
]


def random(rng: Random, size: int) -> Maze:
    """A quarter of the cells are walls, up to four burn, and the runner starts off the edge.
    Catches gross mistakes."""
    canvas = Canvas(size, size)
    # Two bits make a cell, so each random byte serves four.
    noise = rng.randbytes(-(-size * size // 4))
    canvas.cells[:] = b"".join(noise.translate(table) for table in _BIT_PAIRS)[: size * size]
    for _ in range(rng.randint(0, 4)):
        canvas.cells[rng.randrange(size * size)] = FIRE
    canvas.cells[canvas.inner_cell(rng)] = RUNNER
    return maze_of(canvas)


def rectangle(rng: Random, size: int) -> Maze:
    """Unequal sides and any density of walls and fires. Catches rows and columns swapped."""
    height, width = rng.sample([size, rng.randint(min(3, size - 1), size - 1)], 2)
    canvas = Canvas.noise(
        rng, height, width, walls=rng.randint(0, 120), others=b"F" * rng.randint(0, 25)
    )
    canvas.cells[canvas.inner_cell(rng)] = RUNNER
    return maze_of(canvas)


def depth_first(rng: Random, size: int) -> Maze:
    """A depth-first maze: long corridors. Catches recursion that runs out of stack."""
    return _inhabited(rng, carving.depth_first(rng, size, size))


def prim(rng: Random, size: int) -> Maze:
    """Prim's maze: many short dead ends. Catches walking straight for the nearest edge."""
    return _inhabited(rng, carving.prim(rng, size, size))


def braided(rng: Random, size: int) -> Maze:
    """A maze with loops and no dead ends. Catches taking the first route for the shortest."""
    return _inhabited(rng, carving.braided(rng, size, size))


def rooms(rng: Random, size: int) -> Maze:
    """Rooms joined by narrow gaps. Catches fire that passes through walls."""
    return _inhabited(rng, carving.rooms(rng, size, size))


def caves(rng: Random, size: int) -> Maze:
    """Ragged caverns, some cut off. Catches steps along diagonals."""
    return _inhabited(rng, carving.caves(rng, size, size))


def _inhabited(rng: Random, canvas: Canvas) -> Maze:
    runner = canvas.floor_cell(rng)
    for _ in range(rng.randint(1, 4)):
        canvas.open_door(rng)
    for _ in range(rng.randint(1, 3)):
        if FLOOR in canvas.cells:
            canvas.cells[canvas.floor_cell(rng)] = FIRE
    canvas.cells[runner] = RUNNER
    return maze_of(canvas)
