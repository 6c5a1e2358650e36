"""Draws a maze with its quickest route, or with how far the walker gets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from mazejudge import Frame, Picture, Replay
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.rules import EVERY_CELL, OFF_THE_EDGE, Cells, Rules, Shifting
from mazejudge_reference.kit.search import Explored, GridSearch, StateSearch, Stop
from mazejudge_reference.kit.symbols import Symbols

_MOST_FRAMES = 30

Changes = list[tuple[int, int, str]]


def draw(search: GridSearch | StateSearch, maze: Maze) -> Picture:
    if isinstance(search, StateSearch):
        return _draw_states(search, maze)
    rules, explored, symbols = search.rules, search.explore(maze), Symbols(search.rules)
    caption, sheet = _caption(rules, maze, explored.time), _Sheet(maze, symbols)
    if isinstance(rules.hazard, Shifting):
        frames = list(_moments(rules.hazard, explored, sheet, rules.unit))
        return Picture(caption=caption, frames=frames, legend=symbols.legend())
    frames = list(_legs(rules, explored, sheet)) or [_reach(rules, explored, sheet)]
    given = Frame(title="input", rows=sheet.parted(maze.rows), focus=frames[-1].focus)
    replay = partial(_replay, explored, sheet, rules.unit)
    return Picture(caption=caption, frames=(given, *frames), legend=symbols.legend(), replay=replay)


class _Sheet:
    """A maze in its drawing's symbols, with an empty row between layers."""

    def __init__(self, maze: Maze, symbols: Symbols) -> None:
        self.maze, self.symbols = maze, symbols
        self.cells = maze.cells.translate(symbols.plain)
        self._height, self._width = maze.height, maze.width

    def place(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self._width)
        return row + row // self._height, column

    def parted(self, rows: Sequence[str]) -> Sequence[str]:
        if self.maze.layers == 1:
            return rows
        height, gap = self.maze.height, " " * self.maze.width
        return [r for top in range(0, len(rows), height) for r in (gap, *rows[top : top + height])][
            1:
        ]

    def frame(self, title: str, marks: dict[int, str], focus: Sequence[int] = ()) -> Frame:
        cells = list(self.cells)
        for cell, mark in marks.items():
            cells[cell] = mark
        rows = self.parted(self.maze.with_cells("".join(cells)).rows)
        return Frame(title=title, rows=rows, focus=tuple(map(self.place, focus)))

    def trail(self, cell: int, here: Stop, there: Stop | None) -> str:
        """What a cell shows once he has left it. Keys and the like stay in view."""
        shown, symbols = self.cells[cell], self.symbols
        if shown == symbols.wall:
            return symbols.broken
        if shown != symbols.floor:
            return shown
        move = there and (
            there.layer - here.layer,
            there.row - here.row,
            there.column - here.column,
        )
        return symbols.arrows.get(move, symbols.jump) if move else symbols.walker


def _caption(rules: Rules, maze: Maze, time: int | None) -> str:
    size = "x".join(map(str, [maze.layers] * (maze.layers > 1) + [maze.height, maze.width]))
    budget = f", budget {maze.budget}" * rules.uses_budget
    ends: dict[object, tuple[str, str]] = {
        OFF_THE_EDGE: ("out in", "no way out"),
        EVERY_CELL: ("the last cell is reached in", "some cell is never reached"),
    }
    won, lost = ends.get(rules.goal, ("there in", "no way there"))
    if time is not None and any(each.cost != 1 for each in rules.moves):
        won = f"the cheapest route costs {time}"
    elif time is not None:
        won = f"{won} {time} {rules.unit}{'s' * (time != 1)}"
    return f"{size} maze{budget}, answer {rules.say(time)}: {lost if time is None else won}"


def _legs(rules: Rules, explored: Explored, sheet: _Sheet) -> Iterator[Frame]:
    """The route. He may turn back at each new key, so that starts another frame."""
    cells, stops, marks, first = explored.route_cells, [*explored.route, None], dict[int, str](), 0
    missing = set(rules.keys.keys if rules.keys else "")
    for number, (cell, here, there) in enumerate(
        zip(cells, explored.route, stops[1:], strict=False)
    ):
        marks[cell] = sheet.trail(cell, here, there)
        if (key := sheet.cells[cell]) in missing:
            yield sheet.frame(f"to key {key}", marks, (cells[first], cell))
            missing, marks, first = missing - {key}, {}, number
    if cells:
        yield sheet.frame("route", marks, (cells[first], cells[-1]))


def _reach(rules: Rules, explored: Explored, sheet: _Sheet) -> Frame:
    symbols, maze, marks = sheet.symbols, sheet.maze, dict[int, str]()
    for times, mark in (
        (explored.hazard_times, symbols.taken),
        (explored.walker_times, symbols.reached),
    ):
        reached = [cell for cell, time in enumerate(times) if time >= 0]
        marks |= {cell: mark for cell in reached if sheet.cells[cell] == symbols.floor}

    def from_the_edge(cell: int) -> int:
        row, column = divmod(cell, maze.width)
        return min(row, column, len(maze.rows) - 1 - row, maze.width - 1 - column)

    focus = [min(reached, key=explored.walker_times.__getitem__)] if reached else []
    if rules.goal == OFF_THE_EDGE:
        focus += sorted(reached, key=from_the_edge)[:1]
    elif rules.goal == EVERY_CELL:
        floor = (cell for cell, shown in enumerate(sheet.cells) if shown == symbols.floor)
        focus += [cell for cell in floor if cell not in marks][:1]
    elif isinstance(rules.goal, Cells) and rules.goal.cell in sheet.cells:
        focus.append(sheet.cells.index(rules.goal.cell))
    return sheet.frame("his reach", marks, focus)


def _moments(hazard: Shifting, explored: Explored, sheet: _Sheet, unit: str) -> Iterator[Frame]:
    maze, symbols = sheet.maze, sheet.symbols
    walls = [cell for cell, shown in enumerate(sheet.cells) if shown == hazard.cell]
    at = {stop.time: cell for stop, cell in zip(explored.route, explored.route_cells, strict=False)}
    firsts = _by_time(explored.walker_times)
    for time in range(min(max(at or firsts, default=0) + 1 + (not at), _MOST_FRAMES)):
        marks = dict.fromkeys(walls, symbols.floor)
        marks |= dict.fromkeys(firsts[time] * (not at), symbols.reached)
        marks |= {at[time]: symbols.walker} if time in at else {}
        down, right = (time * part for part in hazard.by)
        for cell in walls:
            row, column = cell // maze.width % maze.height + down, cell % maze.width + right
            if 0 <= row < maze.height and 0 <= column < maze.width:
                marks[cell + down * maze.width + right] = hazard.cell
        yield sheet.frame(f"{unit} {time}", marks, [at[time]] if time in at else [])


def _by_time(times: Sequence[int]) -> dict[int, list[int]]:
    cells = defaultdict(list)
    for cell, time in enumerate(times):
        if time >= 0:
            cells[time].append(cell)
    return cells


def _replay(explored: Explored, sheet: _Sheet, unit: str) -> Replay:
    symbols, cells = sheet.symbols, explored.route_cells
    marks = {cell: symbols.ahead for cell in cells if sheet.cells[cell] == symbols.floor}
    marks |= dict.fromkeys(cells[:1], symbols.walker)
    return Replay(
        rows=sheet.frame("", marks).rows,
        steps=_walk(explored, sheet) if cells else _flood(explored, sheet),
        unit=unit,
        follow=symbols.walker + symbols.reached * (not cells),
        legend=symbols.replay_legend(),
    )


def _walk(explored: Explored, sheet: _Sheet) -> Iterator[Changes]:
    symbols, cells, taken = sheet.symbols, explored.route_cells, _by_time(explored.hazard_times)
    on_route = set(cells)
    for number, (here, there) in enumerate(pairwise(explored.route)):
        left = sheet.trail(cells[number], here, there)
        if left == symbols.walker:  # The start's own letter goes with him.
            move = (there.layer - here.layer, there.row - here.row, there.column - here.column)
            left = symbols.arrows.get(move, symbols.jump)
        marks = {cells[number]: left}
        if number + 1 < len(cells):
            marks[cells[number + 1]] = symbols.walker
        for time in range(here.time + 1, there.time + 1):
            for cell in taken.get(time, ()):
                marks[cell] = symbols.behind if cell in on_route else symbols.taken
        yield [(*sheet.place(cell), mark) for cell, mark in marks.items()]


def _flood(explored: Explored, sheet: _Sheet) -> Iterator[Changes]:
    """Until he has nowhere new to go."""
    symbols, times = sheet.symbols, explored.walker_times
    reached, taken = _by_time(times), _by_time(explored.hazard_times)
    for time in range(1, max(reached, default=0) + 2):
        marks = {c: symbols.behind if times[c] >= 0 else symbols.taken for c in taken[time]}
        marks |= dict.fromkeys(reached[time], symbols.reached)
        yield [(*sheet.place(cell), mark) for cell, mark in marks.items()]


def _draw_states(search: StateSearch, maze: Maze) -> Picture:
    rules, route = search.rules, search.route(maze)
    sheet = _Sheet(maze, Symbols(rules))
    frames = [sheet.frame("input", {})]
    for number, (name, state) in enumerate(
        route[1:_MOST_FRAMES] if route and rules.shows else (), 1
    ):
        shown = rules.shows(state) if rules.shows else {}
        marks = {i: sheet.symbols.floor for i, cell in enumerate(sheet.cells) if cell in shown}
        marks |= {at[0] * maze.width + at[1]: thing for thing, at in shown.items() if at}
        frames.append(sheet.frame(f"{number}: {name}", marks))
    names = ", ".join(name for name, _ in (route or [])[1:_MOST_FRAMES])
    more = ", ..." * (len(route or ()) > _MOST_FRAMES)
    told = "no way to win" if route is None else f"{names or 'nothing to do'}{more}"
    answer = rules.say(None if route is None else len(route) - 1)
    caption = f"{maze.height}x{maze.width} maze, answer {answer}: {told}"
    return Picture(caption=caption, frames=frames, legend=sheet.symbols.legend())
