"""The mutation step of `fire`. Its shrink steps are the kit's."""

from random import Random

from mazejudge_generators.fire.canvas import FIRE, RUNNER, maze_of
from mazejudge_generators.kit.canvas import FLOOR, WALL, Canvas, turned
from mazejudge_reference.fire.maze import Maze


def mutate(rng: Random, maze: Maze) -> Maze:
    """Change a cell, nudge the runner or a fire, or turn the maze."""
    canvas = Canvas.of(maze)
    cells, choice = canvas.cells, rng.randrange(10)
    if choice == 0:
        return turned(rng, maze)
    if choice < 5:
        piece = cells.find(FIRE, rng.randrange(len(cells))) if choice < 3 else -1
        piece = piece if piece >= 0 else cells.index(RUNNER)
        target = (piece + rng.choice(canvas.steps)) % len(cells)
        cells[piece], cells[target] = cells[target], cells[piece]
    elif cells[cell := rng.randrange(len(cells))] != RUNNER:
        cells[cell] = rng.choice((WALL, WALL, FIRE)) if cells[cell] == FLOOR else FLOOR
    return maze_of(canvas)
