"""Draws a maze with its quickest route, or with where the runner is stopped."""

from mazejudge import Frame, Picture
from mazejudge_reference.fire.maze import IMPOSSIBLE, Maze
from mazejudge_reference.fire.solver import STEPS, route, territories

_LEGEND = {
    "J": ("runner", "cyan"),
    "^v<>": ("route", "green"),
    "o": ("he gets here first", "cyan"),
    "F": ("fire", "red"),
    "f": ("the fire gets here first", "yellow"),
    "#": ("wall", "blue"),
}


def draw(maze: Maze) -> Picture:
    size = f"{maze.height}x{maze.width}"
    if moves := route(maze):
        minutes = f"{len(moves)} minute{'s' if len(moves) > 1 else ''}"
        caption, solved = f"{size} maze, answer {len(moves)}: out in {minutes}", _route(maze, moves)
    else:
        caption, solved = f"{size} maze, answer {IMPOSSIBLE}: no way out", _trapped(maze)
    given = Frame(title="input", rows=maze.rows, focus=solved.focus)
    return Picture(caption=caption, frames=(given, solved), legend=_LEGEND)


def _route(maze: Maze, moves: str) -> Frame:
    cells = [list(row) for row in maze.rows]
    r, c = last = start = maze.start
    for move in moves:
        if (r, c) != start:
            cells[r][c] = move
        last = r, c
        r, c = r + STEPS[move][0], c + STEPS[move][1]
    return Frame(title="route", rows=["".join(row) for row in cells], focus=(start, last))


def _trapped(maze: Maze) -> Frame:
    rows = [
        "".join(
            "f" if now == "F" and was == "." else now for was, now in zip(old, new, strict=True)
        )
        for old, new in zip(maze.rows, territories(maze), strict=True)
    ]
    reached = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell in "Jo"]
    nearest_edge = min(
        reached, key=lambda at: min(*at, maze.height - 1 - at[0], maze.width - 1 - at[1])
    )
    return Frame(title="his reach", rows=rows, focus=(maze.start, nearest_edge))
