"""The kit's canvas, with the cells of `fire`."""

from mazejudge_generators.kit.canvas import START, Canvas
from mazejudge_reference.fire.maze import Maze

RUNNER, FIRE = b"JF"


def maze_of(canvas: Canvas) -> Maze:
    canvas.cells = canvas.cells.replace(bytes([START]), bytes([RUNNER]))
    return Maze(canvas.rows())
