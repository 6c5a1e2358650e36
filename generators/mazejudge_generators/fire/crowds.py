"""Families that load a search: wide frontiers, many paths, many fires."""

from random import Random

from mazejudge_generators.fire.canvas import FIRE, FLOOR, RUNNER, WALL, Canvas, mirrored, turned
from mazejudge_reference.fire.maze import Maze


def open_room(rng: Random, size: int) -> Maze:
    """An empty room, the runner in its centre and the door in a corner: the widest frontier in the
    open. Catches small ring buffers and a visited mark that is set too late."""
    canvas = Canvas.room(size, size)
    canvas[(size - 1) // 2, (size - 1) // 2], canvas[size - 1, size - 2] = RUNNER, FLOOR
    return turned(rng, canvas.maze())


def corner_to_corner(rng: Random, size: int) -> Maze:
    """He crosses an empty room diagonally, one step ahead of the fire: the most shortest paths.
    Catches a missing visited mark, or one set on leaving the queue."""
    canvas = Canvas.room(size, size)
    canvas[0, 1], canvas[1, 1], canvas[size - 1, size - 2] = FIRE, RUNNER, FLOOR
    return turned(rng, canvas.maze())


def sealed_room(rng: Random, size: int) -> Maze:
    """An empty room without a door, the fire in the far corner. Catches searches that are only
    quick because they stop at the exit."""
    canvas = Canvas.room(size, size)
    canvas[1, 1], canvas[size - 2, size - 2] = RUNNER, FIRE
    return turned(rng, canvas.maze())


def many_fires(rng: Random, size: int) -> Maze:
    """Nearly every cell burns, beside a sheltered corridor. Catches a queue whose pop is linear,
    a small queue, and revisiting old fires each minute."""
    return _beside_corridor(
        rng, Canvas.noise(rng, size, size, walls=0, fires=rng.randint(205, 245))
    )


def fire_field(rng: Random, size: int) -> Maze:
    """One cell in ten burns, in a hall beside a sheltered corridor. Catches one search per fire."""
    return _beside_corridor(rng, Canvas.noise(rng, size, size, walls=0, fires=26))


def fire_diagonal(rng: Random, size: int) -> Maze:
    """A diagonal of fires, each nearer to most of the hall than the one before. Catches one search
    per fire, even when it stops at cells that it cannot improve."""
    canvas = Canvas(size, size, FLOOR)
    for along in range(3, size // 2 + 2):
        canvas[along, along] = FIRE
    return _beside_corridor(rng, canvas, turn=False)


def branching_tree(rng: Random, size: int) -> Maze:
    """An H-tree: tens of thousands of dead ends, all equally far from the runner. Catches queues
    sized for the frontier of an open room."""
    canvas = Canvas(size, size)
    reach = 1 << ((size - 1).bit_length() - 3)
    centre = 2 * reach
    tips = [(centre, centre)]
    while reach >= 2:
        for row, column in tips:
            canvas.fill(row, column - reach, row, column + reach, FLOOR)
            for side in (column - reach, column + reach):
                canvas.fill(row - reach, side, row + reach, side, FLOOR)
        tips = [
            (r + dr, c + dc) for r, c in tips for dr in (-reach, reach) for dc in (-reach, reach)
        ]
        reach //= 2
    row, column = tips[-1]
    canvas.fill(row, column, size - 1, column, FLOOR)
    canvas[centre, centre] = RUNNER
    return turned(rng, canvas.maze())


def _beside_corridor(rng: Random, canvas: Canvas, *, turn: bool = True) -> Maze:
    """Run a corridor round two sides. The fire is at his heels, or gets in at the door."""
    last = canvas.height - 1
    canvas.fill(0, 0, 2, last, WALL)
    canvas.fill(0, 0, last, 2, WALL)
    canvas.fill(1, 1, 1, last - 1, FLOOR)
    canvas.fill(1, 1, last, 1, FLOOR)
    canvas[1, last - 1] = RUNNER
    if rng.randrange(2):
        canvas[1, last] = FIRE
    else:
        canvas[last, 2] = FLOOR
    return mirrored(rng, canvas.maze()) if turn else canvas.maze()
