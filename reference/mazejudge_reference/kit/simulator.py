"""Stated rules, played out plainly. It shares no logic with the search, which it checks."""

from heapq import heappop, heappush

from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.rules import (
    EVERY_CELL,
    OFF_THE_EDGE,
    Cells,
    Corner,
    Rules,
    Shifting,
    Spreading,
)

Place = tuple[int, ...]
Grid = dict[Place, str]


def simulate(rules: Rules, maze: Maze) -> int | None:
    """The least time to the goal, found by visiting every (place, spent, keys) in order of time."""
    grid: Grid = {
        (*divmod(r, maze.height), c): cell
        for r, row in enumerate(maze.rows)
        for c, cell in enumerate(row)
    }
    taken_at = _spread(rules, grid)
    calm = maze.height + maze.width + 1 if isinstance(rules.hazard, Shifting) else 0
    goals = set(_places(Cells(rules.floor) if rules.goal == EVERY_CELL else rules.goal, grid, maze))
    pending = sorted((0, place, 0, "") for place in _places(rules.start, grid, maze))
    done = set()
    if rules.goal == EVERY_CELL and not goals:
        return 0
    while pending:
        time, place, spent, held = heappop(pending)
        if place not in grid or (place in goals and (rules.goal != EVERY_CELL or len(goals) == 1)):
            return time
        goals.discard(place)
        if (state := (min(time, calm), place, spent, held)) in done:
            continue
        done.add(state)
        for moves in rules.moves:
            for offset in moves.offsets:
                there = _moved(place, offset)
                cell = grid.get(there)
                price = _price(rules, cell, held)
                if price is None or spent + price[1] + moves.spends > maze.budget:
                    continue
                arrival = time + moves.cost + price[0]
                is_taken = taken_at.get(there, arrival + 1) <= arrival
                if is_taken or _is_hit(rules, grid, there, arrival):
                    continue
                key = cell if cell and rules.keys and cell in rules.keys.keys else ""
                keys = "".join(sorted({*held, *key}))
                heappush(pending, (arrival, there, spent + price[1] + moves.spends, keys))
    return None


def _moved(place: Place, offset: Place) -> Place:
    return tuple(a + b for a, b in zip(place, offset, strict=True))


def _places(where: object, grid: Grid, maze: Maze) -> list[Place]:
    if isinstance(where, Corner):
        layer, row = (0, 0) if where.row == 0 else (maze.layers - 1, maze.height - 1)
        return [(layer, row, 0 if where.column == 0 else maze.width - 1)]
    return [place for place in grid if isinstance(where, Cells) and grid[place] == where.cell]


def _price(rules: Rules, cell: str | None, held: str) -> tuple[int, int] | None:
    """The extra time and the budget that it takes to enter a cell; None if he cannot."""
    if cell is None:
        return (0, 0) if rules.goal == OFF_THE_EDGE else None
    if cell == rules.wall:
        return (rules.breaking.cost, rules.breaking.spends) if rules.breaking else None
    if rules.keys and cell in rules.keys.doors:
        return (0, 0) if rules.keys.keys[rules.keys.doors.index(cell)] in held else None
    return rules.costs.get(cell, 0), 0


def _spread(rules: Rules, grid: Grid) -> dict[Place, int]:
    hazard, taken_at = rules.hazard, dict[Place, int]()
    if isinstance(hazard, Spreading):
        spared = rules.wall + hazard.spares + (rules.keys.doors if rules.keys else "")
        offsets = [offset for moves in hazard.moves for offset in moves.offsets]
        wave, time = {place for place in grid if grid[place] == hazard.cell}, 0
        while wave:
            taken_at |= dict.fromkeys(wave, time)
            near = {_moved(place, offset) for place in wave for offset in offsets}
            wave = {p for p in near if p in grid and p not in taken_at and grid[p] not in spared}
            time += 1
    return taken_at


def _is_hit(rules: Rules, grid: Grid, place: Place, arrival: int) -> bool:
    """Whether a shifting wall is there when he comes, or lands there right after."""
    if not isinstance(rules.hazard, Shifting):
        return False
    down, right = rules.hazard.by
    origins = [_moved(place, (0, -down * t, -right * t)) for t in (max(arrival - 1, 0), arrival)]
    return place in grid and any(grid.get(origin) == rules.hazard.cell for origin in origins)
