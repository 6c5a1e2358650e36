"""Draws a maze with its quickest route, or with where the runner is stopped."""

from collections.abc import Iterator
from functools import partial

from mazejudge import Frame, Picture, Replay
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
_REPLAY_LEGEND = {
    "J": ("runner", "cyan"),
    "*": ("route ahead", "bright_green"),
    "^v<>": ("route taken", "green"),
    "o": ("he can be here", "bright_cyan"),
    "F": ("fire at the start", "red"),
    "f": ("burning", "yellow"),
    "x": ("burning behind him", "magenta"),
    "#": ("wall", "blue"),
}
_WHEN_BURNT = {".": "f"} | dict.fromkeys("Jo^v<>", "x")
_WHEN_REACHED = {".": "o"}

_Changes = list[tuple[int, int, str]]


def draw(maze: Maze) -> Picture:
    size = f"{maze.height}x{maze.width}"
    if moves := route(maze):
        minutes = f"{len(moves)} minute{'s' if len(moves) > 1 else ''}"
        caption, solved = f"{size} maze, answer {len(moves)}: out in {minutes}", _route(maze, moves)
    else:
        caption, solved = f"{size} maze, answer {IMPOSSIBLE}: no way out", _trapped(maze)
    given = Frame(title="input", rows=maze.rows, focus=solved.focus)
    replay = partial(_replay, maze, moves)
    return Picture(caption=caption, frames=(given, solved), legend=_LEGEND, replay=replay)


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


def _replay(maze: Maze, moves: str | None) -> Replay:
    if not moves:
        steps = _search_minutes(maze)
        return Replay(
            rows=maze.rows, steps=steps, unit="minute", follow="Jo", legend=_REPLAY_LEGEND
        )
    ahead = str.maketrans("^v<>", "****")
    rows = [row.translate(ahead) for row in _route(maze, moves).rows]
    steps = _escape_minutes(maze, moves)
    return Replay(rows=rows, steps=steps, unit="minute", follow="J", legend=_REPLAY_LEGEND)


class _Grid:
    """The maze as one list, with a wall after each row and a row of them at the end.

    A step off any side lands on one of those, from the top by a negative index.
    """

    def __init__(self, maze: Maze) -> None:
        self.stride = maze.width + 1
        self.cells = list("#".join(maze.rows) + "#" * (self.stride + 1))

    def find(self, char: str) -> list[int]:
        return [at for at, cell in enumerate(self.cells) if cell == char]

    def put(self, at: int, char: str, changes: _Changes) -> None:
        self.cells[at] = char
        changes.append((at // self.stride, at % self.stride, char))

    def spread(self, front: list[int], becomes: dict[str, str], changes: _Changes) -> list[int]:
        cells, stride, reached = self.cells, self.stride, []
        for at in front:
            for near in (at - stride, at - 1, at + 1, at + stride):
                if cells[near] in becomes:
                    self.put(near, becomes[cells[near]], changes)
                    reached.append(near)
        return reached


def _escape_minutes(maze: Maze, moves: str) -> Iterator[_Changes]:
    grid = _Grid(maze)
    fires, at = grid.find("F"), grid.cells.index("J")
    for minute, move in enumerate(moves, 1):
        changes: _Changes = []
        grid.put(at, move, changes)
        at += STEPS[move][0] * grid.stride + STEPS[move][1]
        if minute < len(moves):
            grid.put(at, "J", changes)
        fires = grid.spread(fires, _WHEN_BURNT, changes)
        yield changes


def _search_minutes(maze: Maze) -> Iterator[_Changes]:
    """Until he has nowhere new to go. The fire moves first, since it wins a tie."""
    grid = _Grid(maze)
    fires, front = grid.find("F"), [grid.cells.index("J")]
    while front:
        changes: _Changes = []
        fires = grid.spread(fires, _WHEN_BURNT, changes)
        front = grid.spread(front, _WHEN_REACHED, changes)
        yield changes
