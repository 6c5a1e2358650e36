"""The rules of `fire`, played minute by minute. Slow and plain: it exists to check the solver."""

from mazejudge_reference.fire.maze import IMPOSSIBLE, Maze

Cells = set[tuple[int, int]]


def simulate(maze: Maze) -> str:
    grid = {(r, c): cell for r, row in enumerate(maze.rows) for c, cell in enumerate(row)}
    floor = {place for place, cell in grid.items() if cell != "#"}
    burning = {place for place, cell in grid.items() if cell == "F"}
    runner_could_be = {place for place, cell in grid.items() if cell == "J"}
    # A quickest route enters no cell twice, so it takes at most as many minutes as there are cells.
    for minute in range(1, len(floor) + 1):
        burning |= _neighbours(burning) & floor
        targets = _neighbours(runner_could_be)
        if any(place not in grid for place in targets):
            return str(minute)
        runner_could_be = (targets & floor) - burning
    return IMPOSSIBLE


def _neighbours(cells: Cells) -> Cells:
    return {place for r, c in cells for place in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
