"""What a maze problem's statement allows, as goals that a set should reach."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from mazejudge import Coverage
from mazejudge_reference.kit.layout import Mazes, mazes_in
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.puzzle import Puzzle
from mazejudge_reference.kit.rules import Rules

Holds = Callable[[Maze, int | None], bool]
"""Of a maze and its time."""


def coverage_of(puzzle: Puzzle) -> Coverage[Mazes]:
    goals, most = dict([*_of_bounds(puzzle), *_of_answers(puzzle)]), puzzle.layout.cases
    counts = {f"T = {count}": count for count in ((1, most) if most else ())}

    def reached(value: Mazes) -> Iterator[str]:
        mazes = mazes_in(value)
        yield from (goal for goal, count in counts.items() if count == len(mazes))
        for maze in mazes:
            time = puzzle.search.time(maze)
            yield from (goal for goal, holds in goals.items() if holds(maze, time))

    return Coverage(goals=(*counts, *goals), reached=reached)


def _of_bounds(puzzle: Puzzle) -> Iterator[tuple[str, Holds]]:
    def is_at(role: str, bound: int, maze: Maze, _: int | None) -> bool:
        return bool(getattr(maze, role) == bound)

    def has(cell: str, least: int, most: float, maze: Maze, _: int | None) -> bool:
        return least <= maze.cells.count(cell) <= most

    for name, role in puzzle.layout.roles.items():
        for bound in puzzle.layout.bounds(role):
            yield f"{name} = {bound}", partial(is_at, role, bound)
    for piece in puzzle.rules.pieces:
        if not piece.least:
            yield f"no {piece.cell}", partial(has, piece.cell, 0, 0)
        if piece.most != 1:
            yield f"several of {piece.cell}", partial(has, piece.cell, 2, float("inf"))


def _of_answers(puzzle: Puzzle) -> Iterator[tuple[str, Holds]]:
    rules, layout = puzzle.rules, puzzle.layout

    def is_largest(maze: Maze) -> bool:
        return len(maze.rows) * maze.width == layout.most_cells

    yield "a route in the largest maze", lambda maze, time: is_largest(maze) and time is not None
    if longest := puzzle.longest_time:
        long = f"a route of over {longest // 2:,} {rules.unit}s"
        yield long, lambda _, time: (time or 0) > longest // 2
    if (most_moves := rules.most_moves) is not None:
        for aim in (most_moves, most_moves + 1):
            yield f"a route of just {aim} {rules.unit}s", partial(_takes, aim)
    if not isinstance(rules, Rules):
        return
    if puzzle.may_lack_route:
        yield "no route in the largest maze", lambda maze, time: is_largest(maze) and time is None
    if most := layout.bounds("budget")[1]:

        def needs_all(maze: Maze, time: int | None) -> bool:
            return (
                maze.budget == most and puzzle.search.time(replace(maze, budget=most - 1)) != time
            )

        yield "the whole of the largest budget is needed", needs_all
    if keys := rules.keys:

        def needs_keys(maze: Maze, time: int | None) -> bool:
            fewer = (maze.with_cells(maze.cells.replace(key, rules.floor)) for key in keys.keys)
            return all(puzzle.search.time(each) != time for each in fewer)

        yield "every key is needed", needs_keys


def _takes(aim: int, _: Maze, time: int | None) -> bool:
    return time == aim
