"""Draws a maze with its quickest route, or with how far the walker gets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nsmallest

from mazejudge import Frame, Picture, Replay
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.rules import EVERY_CELL, OFF_THE_EDGE, Cells, Rules, Shifting
from mazejudge_reference.kit.search import Explored, GridSearch, StateSearch
from mazejudge_reference.kit.sheet import Sheet
from mazejudge_reference.kit.symbols import Symbols

_MOST_FRAMES = 30


def draw(search: GridSearch | StateSearch, maze: Maze) -> Picture:
    if isinstance(search, StateSearch):
        return _draw_states(search, maze)
    rules, explored, symbols = search.rules, search.explore(maze), Symbols(search.rules)
    caption, sheet = _caption(rules, maze, explored.time), Sheet(maze, symbols)
    if isinstance(rules.hazard, Shifting):
        frames = list(_moments(rules.hazard, explored, sheet, rules.unit))
        return Picture(caption=caption, frames=frames, legend=symbols.legend())
    frames = list(_legs(rules, explored, sheet)) or [_reach(rules, explored, sheet)]
    given = Frame(title="input", rows=sheet.parted(maze.rows), focus=frames[-1].focus)
    replay = partial(_replay, explored, sheet, rules.unit)
    return Picture(caption=caption, frames=(given, *frames), legend=symbols.legend(), replay=replay)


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


def _legs(rules: Rules, explored: Explored, sheet: Sheet) -> Iterator[Frame]:
    """The route. He may turn back at each new key, so that starts another frame."""
    cells, trail, first, drawn = explored.route_cells, sheet.trail(explored), 0, 0
    keys = {*(rules.keys.keys if rules.keys else "")} & {*trail}
    for number in sorted(map(trail.index, keys)):
        marks = dict(zip(cells[drawn : number + 1], trail[drawn : number + 1], strict=True))
        yield sheet.frame(f"to key {trail[number]}", marks, (cells[first], cells[number]))
        first, drawn = number, number + 1
    if cells:
        marks = dict(zip(cells[drawn:], trail[drawn:], strict=True))
        yield sheet.frame("route", marks, (cells[first], cells[-1]))


def _reach(rules: Rules, explored: Explored, sheet: Sheet) -> Frame:
    symbols, maze, marks = sheet.symbols, sheet.maze, dict[int, str]()
    for times, mark in (
        (explored.hazard_times, symbols.taken),
        (explored.walker_times, symbols.reached),
    ):
        reached = [cell for cell, time in enumerate(times) if time >= 0]
        marks |= {cell: mark for cell in reached if sheet.cells[cell] == symbols.floor}

    width, last_row = maze.width, len(maze.rows) - 1

    def from_the_edge(cell: int) -> int:
        row, column = divmod(cell, width)
        return min(row, column, last_row - row, width - 1 - column)

    focus = [min(reached, key=explored.walker_times.__getitem__)] if reached else []
    if rules.goal == OFF_THE_EDGE:
        focus += nsmallest(1, reached, key=from_the_edge)
    elif rules.goal == EVERY_CELL:
        floor = (cell for cell, shown in enumerate(sheet.cells) if shown == symbols.floor)
        focus += [cell for cell in floor if cell not in marks][:1]
    elif isinstance(rules.goal, Cells) and rules.goal.cell in sheet.cells:
        focus.append(sheet.cells.index(rules.goal.cell))
    return sheet.frame("his reach", marks, focus)


def _moments(hazard: Shifting, explored: Explored, sheet: Sheet, unit: str) -> Iterator[Frame]:
    maze, symbols = sheet.maze, sheet.symbols
    walls = [cell for cell, shown in enumerate(sheet.cells) if shown == hazard.cell]
    at = dict(zip(explored.route_times, explored.route_cells, strict=False))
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


def _replay(explored: Explored, sheet: Sheet, unit: str) -> Replay:
    from mazejudge_reference.kit.replay import replay  # NumPy is slow to import.

    return replay(explored, sheet, unit)


def _draw_states(search: StateSearch, maze: Maze) -> Picture:
    rules, route = search.rules, search.route(maze)
    sheet = Sheet(maze, Symbols(rules))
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
