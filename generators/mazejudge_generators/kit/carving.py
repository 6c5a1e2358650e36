"""Maze algorithms. Each gives floor and walls inside an unbroken outer wall, for sides from 3."""

from random import Random

from mazejudge_generators.kit.canvas import FLOOR, WALL, Canvas

_UNVISITED = ord("?")


def _lattice(height: int, width: int, cell: int) -> Canvas:
    """Walls, with `cell` wherever both coordinates are odd."""
    canvas = Canvas(height, width)
    run = bytes([cell]) * ((width - 1) // 2)
    for row in range(1, height - 1, 2):
        canvas.cells[canvas.index(row, 1) : canvas.index(row, width - 1) : 2] = run
    return canvas


def depth_first(rng: Random, height: int, width: int) -> Canvas:
    canvas = _lattice(height, width, _UNVISITED)
    cells = canvas.cells + bytes([WALL]) * 2 * width  # Padding spares the bounds checks.
    stack = [width + 1]
    cells[width + 1] = FLOOR
    while stack:
        cell = stack[-1]
        if ways := [step for step in canvas.steps if cells[cell + 2 * step] == _UNVISITED]:
            step = rng.choice(ways)
            cells[cell + step] = cells[cell + 2 * step] = FLOOR
            stack.append(cell + 2 * step)
        else:
            stack.pop()
    canvas.cells[:] = cells[: height * width]
    return canvas


def prim(rng: Random, height: int, width: int) -> Canvas:
    canvas = _lattice(height, width, _UNVISITED)
    cells = canvas.cells + bytes([WALL]) * 2 * width
    first = canvas.index(rng.randrange(1, height - 1, 2), rng.randrange(1, width - 1, 2))
    frontier = [(first, 0)]
    while frontier:
        chosen = rng.randrange(len(frontier))
        frontier[chosen], frontier[-1] = frontier[-1], frontier[chosen]
        cell, came_by = frontier.pop()
        if cells[cell] == _UNVISITED:
            cells[cell] = cells[cell - came_by] = FLOOR
            frontier += [
                (cell + 2 * step, step)
                for step in canvas.steps
                if cells[cell + 2 * step] == _UNVISITED
            ]
    canvas.cells[:] = cells[: height * width]
    return canvas


def braided(rng: Random, height: int, width: int) -> Canvas:
    """A depth-first maze in which every dead end is opened into a loop."""
    canvas = depth_first(rng, height, width)
    cells = canvas.cells + bytes([WALL]) * 2 * width
    for row in range(1, height - 1, 2):
        for cell in range(canvas.index(row, 1), canvas.index(row, width - 1), 2):
            walls = [step for step in canvas.steps if cells[cell + step] == WALL]
            if len(walls) == 3 and (ways := [s for s in walls if cells[cell + 2 * s] == FLOOR]):
                cells[cell + rng.choice(ways)] = FLOOR
    canvas.cells[:] = cells[: height * width]
    return canvas


def rooms(rng: Random, height: int, width: int) -> Canvas:
    """Recursive division. Walls lie on even lines and gaps on odd ones, so no gap is blocked."""
    canvas = Canvas.room(height, width)
    largest = max(3, min(height, width) // 8)
    pending = [(1, 1, height - 2, width - 2)]
    while pending:
        top, left, bottom, right = pending.pop()
        if max(bottom - top, right - left) < largest:
            continue
        if bottom - top > right - left:
            row = rng.randrange(top + 1, bottom, 2)
            canvas.fill(row, left, row, right, WALL)
            for _ in range(2):
                canvas[row, rng.randrange(left, right + 1, 2)] = FLOOR
            pending += [(top, left, row - 1, right), (row + 1, left, bottom, right)]
        else:
            column = rng.randrange(left + 1, right, 2)
            canvas.fill(top, column, bottom, column, WALL)
            for _ in range(2):
                canvas[rng.randrange(top, bottom + 1, 2), column] = FLOOR
            pending += [(top, left, bottom, column - 1), (top, column + 1, bottom, right)]
    return canvas


def caves(rng: Random, height: int, width: int) -> Canvas:
    """Noise smoothed by majority vote. NumPy only counts: its random streams may change."""
    import numpy as np

    canvas = Canvas.noise(rng, height, width, walls=112)
    walls = (np.frombuffer(canvas.cells, np.uint8) == WALL).reshape(height, width)
    padded = np.zeros((height + 2, width + 2), np.uint8)
    for _ in range(3):
        padded[1:-1, 1:-1] = walls
        across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        walls = across[:-2] + across[1:-1] + across[2:] >= 5
    canvas.cells = bytearray(np.where(walls, WALL, FLOOR).astype(np.uint8).tobytes())
    canvas.wall_in()
    canvas.cells[canvas.inner_cell(rng)] = FLOOR
    return canvas


def rubble(rng: Random, height: int, width: int) -> Canvas:
    canvas = Canvas.noise(rng, height, width, walls=rng.randint(20, 70))
    canvas.wall_in()
    canvas.cells[canvas.inner_cell(rng)] = FLOOR
    return canvas


def any_style(rng: Random, height: int, width: int) -> Canvas:
    return rng.choice((depth_first, prim, braided, rooms, rubble, rubble))(rng, height, width)
