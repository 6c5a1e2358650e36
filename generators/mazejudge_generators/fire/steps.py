"""Shrink and mutation steps for mazes. They only propose; the engine reruns the solution."""

from collections.abc import Iterator
from random import Random

from mazejudge_generators.fire.canvas import FIRE, FLOOR, RUNNER, WALL, Canvas, transposed, turned
from mazejudge_generators.spans import spans
from mazejudge_reference.fire.maze import Maze


def complexity(maze: Maze) -> tuple[int, ...]:
    text = "".join(maze.rows)
    return len(text), len(text) - text.count("."), text.count("F")


def drop_lines(maze: Maze) -> Iterator[Maze]:
    """Drop runs of rows or of columns, long runs first."""
    sideways = transposed(maze)
    runs = [(run, maze) for run in spans(maze.height)]
    runs += [(run, sideways) for run in spans(maze.width)]
    for run, grid in sorted(runs, key=lambda each: -len(each[0]) / each[1].height):
        if grid.start[0] not in run:
            smaller = Maze(grid.rows[: run.start] + grid.rows[run.stop :])
            yield smaller if grid is maze else transposed(smaller)


def drop_row_and_column(maze: Maze) -> Iterator[Maze]:
    """Shorten the runner's way and the fire's together, which keeps a tie a tie."""
    if maze.height * maze.width > 200:
        return
    for row in range(maze.height):
        for column in range(maze.width):
            if row != maze.start[0] and column != maze.start[1]:
                rows = maze.rows[:row] + maze.rows[row + 1 :]
                yield Maze(tuple(line[:column] + line[column + 1 :] for line in rows))


def clear_cells(maze: Maze) -> Iterator[Maze]:
    """Clear runs of fires, then runs of walls, long runs first."""
    original = Canvas.of(maze).cells
    for kind in (FIRE, WALL):
        places = [index for index, cell in enumerate(original) if cell == kind]
        for run in spans(len(places)):
            canvas, part = Canvas.of(maze), slice(places[run.start], places[run.stop - 1] + 1)
            canvas.cells[part] = original[part].replace(bytes([kind]), b".")
            yield canvas.maze()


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
    return canvas.maze()
