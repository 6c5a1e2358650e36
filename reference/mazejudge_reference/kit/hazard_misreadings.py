"""How people get hazards wrong, and what one case of a file leaves behind for the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from mazejudge_reference.kit.layout import Layout
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.misreadings import (
    BLOCKED,
    in_any_order,
    offsets_of,
    one_of_many,
    played,
    without,
    wraps,
)
from mazejudge_reference.kit.mistakes import Mistake, direction, slug
from mazejudge_reference.kit.rules import DIAGONALS, EVERY_CELL, Cells, Rules, Spreading
from mazejudge_reference.kit.search import Explored, GridSearch


def of_spreading(rules: Rules, hazard: Spreading, layout: Layout) -> Iterator[Mistake]:
    name, it, who = slug(hazard.name), f"the {hazard.name}", f"the {rules.walker}"
    sentence = f"{who} won a tie with {it}"
    yield Mistake("wins-ties", sentence, played(rules, hazard_delay=1), is_rare=True)
    sentence = f"{who} needed one {rules.unit} to spare over {it}"
    yield Mistake("needs-time-to-spare", sentence, played(rules, hazard_delay=-1), is_rare=True)
    sentence = f"{who} could enter a cell where {it} starts"
    yield Mistake(f"enters-{name}", sentence, played(rules, enters_sources=True), is_rare=True)
    yield from one_of_many(rules, hazard.cell, f"{hazard.name} cell")
    for offset in offsets_of(hazard.moves):
        lost = replace(rules, hazard=replace(hazard, moves=without(hazard.moves, offset)))
        verb = f"spread {direction(offset)}"
        yield Mistake(f"{name}-cannot-{slug(verb)}", f"{it} did not {verb}", played(lost))
    if not set(DIAGONALS.offsets) & set(offsets_of(hazard.moves)):
        slanted = replace(rules, hazard=replace(hazard, moves=[*hazard.moves, DIAGONALS]))
        yield Mistake(f"{name}-spreads-diagonally", f"{it} spread diagonally", played(slanted))
    if rules.wall:
        through = played(rules, hazard_crosses_walls=True)
        yield Mistake(f"{name}-crosses-walls", f"{it} spread through walls", through)
    for cell in hazard.spares:
        greedy = replace(rules, hazard=replace(hazard, spares=hazard.spares.replace(cell, "")))
        yield Mistake(f"{name}-takes-{ord(cell)}", f"{it} spread into {cell}", played(greedy))
    for wrap, wrap_name, words in wraps(layout):
        yield Mistake(f"{name}-{wrap_name}", f"{it} {words}", played(rules, hazard_wrap=wrap))
    sentence = f"the search ended when {it} stopped spreading"
    yield Mistake(f"ends-with-{name}", sentence, played(rules, ends_with_hazard=True))
    sentence = f"a cell that {it} never reaches were taken at time 0"
    yield Mistake(
        "unreached-taken-at-once", sentence, played(rules, _unreached_taken(rules, hazard))
    )


def _unreached_taken(rules: Rules, hazard: Spreading) -> Callable[[Maze], Maze]:
    marked = "".join(each.cell for each in (rules.start, rules.goal) if isinstance(each, Cells))
    opened = str.maketrans({cell: rules.floor for cell in marked if cell not in hazard.spares})
    others = dict.fromkeys(set(rules.alphabet) - {rules.floor, hazard.cell}, BLOCKED)
    alone = Rules(floor=rules.floor, wall="", start=Cells(hazard.cell), goal=EVERY_CELL)
    search = GridSearch(replace(alone, moves=[each.costing(1) for each in hazard.moves]))

    def edit(maze: Maze) -> Maze:
        cells = maze.cells.translate(opened).translate(str.maketrans(others))
        times = search.explore(maze.with_cells(cells)).walker_times
        pairs = zip(maze.cells, times, strict=True)
        return maze.with_cells(
            "".join(BLOCKED if c == rules.floor and t < 0 else c for c, t in pairs)
        )

    return edit


def of_shifting(rules: Rules) -> Iterator[Mistake]:
    assert rules.hazard
    them = f"the {rules.hazard.name}s"
    faults = {
        "checks-before-shift-only": (f"{them} could not land on the {rules.walker}", (-1, -1)),
        "checks-after-shift-only": (f"{them} moved before the {rules.walker} did", (0, 0)),
        "shifts-early": (f"{them} were one {rules.unit} ahead", (0, 1)),
    }
    for name, (sentence, moments) in faults.items():
        yield Mistake(name, sentence, played(rules, checked_shifts=moments))
    timeless = in_any_order(rules, lambda each: played(each, remembers_time=False))
    sentence = "the visited set forgot the time, so that no cell was entered twice"
    yield Mistake("visited-forgets-time", sentence, timeless, is_rare=True)


def of_cases(rules: Rules) -> Iterator[Mistake]:
    search, right = GridSearch(rules), played(rules)

    def carrying(cell: str, left_at: Callable[[Explored], list[int]]) -> Callable[..., list[str]]:
        def in_turn(mazes: Sequence[Maze]) -> list[str]:
            answers, left = [], set[tuple[int, int]]()
            for maze in mazes:
                rows = [list(row) for row in maze.rows]
                for r, c in left:
                    if r < len(rows) and c < maze.width and rows[r][c] == rules.floor:
                        rows[r][c] = cell
                explored = search.explore(replace(maze, rows=tuple(map("".join, rows))))
                answers.append(rules.say(explored.time))
                left = {divmod(at, maze.width) for at in left_at(explored)} if mazes[1:] else left
            return answers

        return in_turn

    def visited(explored: Explored) -> list[int]:
        return [cell for cell, time in enumerate(explored.walker_times) if time >= 0]

    def last_front(explored: Explored) -> list[int]:
        return [cell for cell, time in enumerate(explored.hazard_times) if time == explored.time]

    def best_so_far(mazes: Sequence[Maze]) -> list[str]:
        answers, best = [], None
        for time in map(search.time, mazes):
            best = min((each for each in (best, time) if each is not None), default=None)
            answers.append(rules.say(best))
        return answers

    sentence = "the visited set were left over from the last case"
    yield Mistake("keeps-visited", sentence, right, in_turn=carrying(BLOCKED, visited))
    sentence = "the best time were left over from the last case"
    yield Mistake("keeps-best", sentence, right, in_turn=best_so_far)
    if isinstance(hazard := rules.hazard, Spreading):
        sentence = f"the {hazard.name}'s queue were left over from the last case"
        in_turn = carrying(hazard.cell, last_front)
        yield Mistake("keeps-queue", sentence, right, is_rare=True, in_turn=in_turn)
