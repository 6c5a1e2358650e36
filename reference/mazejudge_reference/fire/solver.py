"""The reference solver of `fire`: breadth-first search, O(cells)."""

from mazejudge_reference.fire._search import search
from mazejudge_reference.fire.maze import IMPOSSIBLE, Maze

STEPS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}


def route(maze: Maze) -> str | None:
    """A quickest way out, one of `^v<>` a minute; the last move leaves the grid."""
    return search(maze.rows, maze.width, True)[1] or None


def solve(maze: Maze) -> str:
    return str(search(maze.rows, maze.width, False)[0] or IMPOSSIBLE)


def territories(maze: Maze) -> list[str]:
    """The grid when the search ends: `o` where the runner came first, `F` where the fire did."""
    grid = search(maze.rows, maze.width, True)[2].translate(str.maketrans("^v<>", "oooo"))
    stride = maze.width + 2
    return [grid[r * stride + 1 : (r + 1) * stride - 1] for r in range(1, maze.height + 1)]
