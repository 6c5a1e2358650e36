"""The reference searches: in C for stated rules, and in Python for a setter's own."""

from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import sub
from typing import Any

from mazejudge import JudgeError
from mazejudge_reference.kit._search import search
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.plan import Quirks, make_plan
from mazejudge_reference.kit.rules import Corner, OwnRules, Rules

_MOST_OWN_STATES = 20_000_000


@dataclass(frozen=True)
class Explored:
    """What a search had seen when it ended. Times are by cell, and -1 where there is none."""

    time: int | None
    backwards: Sequence[int]
    """The route from its end: the layer, row, column, time and cell of each stop. The last stop of
    a route that leaves the grid lies outside it.
    """
    walker_times: Sequence[int]
    hazard_times: Sequence[int]
    """Empty if nothing spreads."""

    @property
    def moves(self) -> Iterator[tuple[int, int, int]]:
        """The change of layer, row and column from each stop to the next."""
        layers, rows, columns = (self.backwards[part::5][::-1] for part in range(3))
        return zip(*(map(sub, each[1:], each) for each in (layers, rows, columns)), strict=True)

    @property
    def route_times(self) -> Sequence[int]:
        return self.backwards[3::5][::-1]

    @cached_property
    def route_cells(self) -> list[int]:
        """The stops inside the grid, as indices into `Maze.cells`."""
        cells = list(self.backwards[4::5])[::-1]
        return cells[:-1] if cells[-1:] == [-1] else cells


@dataclass(frozen=True)
class GridSearch:
    rules: Rules
    quirks: Quirks = field(default_factory=Quirks)

    def time(self, maze: Maze) -> int | None:
        """The least time to the goal, even past `most_moves`. None if there is no route."""
        time = self._search(maze, False)[0]
        return None if time < 0 else time

    def explore(self, maze: Maze) -> Explored:
        time, route, walker, hazard = self._search(maze, True)
        found = None if time < 0 else time
        return Explored(found, array("i", route), array("i", walker), array("i", hazard))

    @cached_property
    def _plan(self) -> tuple[object, ...]:
        return make_plan(self.rules, self.quirks)

    def _search(self, maze: Maze, wants_details: bool) -> tuple[int, bytes, bytes, bytes]:
        start, goal = self.rules.start, self.rules.goal
        first = start.index(maze) if isinstance(start, Corner) else -1
        last = goal.index(maze) if isinstance(goal, Corner) else -1
        return search(maze.rows, maze.layers, maze.budget, first, last, self._plan, wants_details)


def _whole(state: Hashable) -> Hashable:
    return state


@dataclass(frozen=True)
class StateSearch:
    rules: OwnRules
    remembers: Callable[[Any], Hashable] = _whole
    """What the visited set keeps of a state."""

    def time(self, maze: Maze) -> int | None:
        route = self.route(maze)
        return None if route is None else len(route) - 1

    def route(self, maze: Maze) -> list[tuple[str, Hashable]] | None:
        """Each move's name and the state after it. The start comes first, with no name."""
        rules, start = self.rules, self.rules.start(maze)
        queue, seen = [("", start, -1)], {self.remembers(start)}
        last = 0 if rules.wins(maze, start) else None
        for number, (_, state, _) in enumerate(queue):
            for name, after in rules.moves(maze, state) if last is None else ():
                wins = rules.wins(maze, after)
                if wins or self.remembers(after) not in seen:
                    seen.add(self.remembers(after))
                    queue.append((name, after, number))
                if wins:
                    last = len(queue) - 1
                    break
            if len(queue) > _MOST_OWN_STATES:
                raise JudgeError(f"the maze's own rules lead to over {_MOST_OWN_STATES:,} states")
        if last is None:
            return None
        route = []
        while last >= 0:
            name, state, last = queue[last]
            route.append((name, state))
        return route[::-1]


def search_of(rules: Rules | OwnRules) -> GridSearch | StateSearch:
    return GridSearch(rules) if isinstance(rules, Rules) else StateSearch(rules)
