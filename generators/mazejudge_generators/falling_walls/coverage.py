"""What the statement of `falling-walls` allows, as goals that a set should reach."""

from collections.abc import Iterator

from mazejudge import Coverage
from mazejudge_generators.falling_walls import players
from mazejudge_generators.falling_walls.paths import count_paths
from mazejudge_reference.falling_walls.bitboard import GOAL, to_bits
from mazejudge_reference.falling_walls.board import SIDE, Board
from mazejudge_reference.falling_walls.solver import frontiers

# The other cells fall past before the player can get to them, or can always be walked round.
# The tests work this out again from every possible route.
DECIDING_CELLS = to_bits(
    Board(
        (
            "########",
            "#######.",
            "#######.",
            "######..",
            "#####...",
            "####....",
            "###.....",
            ".#......",
        )
    )
)

_MOVE_NAMES = ("up-left", "up", "up-right", "left", "wait", "right", "down-left", "", "down-right")
_RIVALS = {
    **{
        f"he needs the move {name}": players.player_without([move])
        for name, move in zip(_MOVE_NAMES, players.MOVES, strict=True)
        if name
    },
    "he must return to a cell": players.wins_without_returning,
    "he must reach a cell later than he could": players.wins_by_first_visits,
}
_CELL_GOALS = {
    1 << bit: f"row {bit // SIDE + 1}, column {bit % SIDE + 1} decides"
    for bit in range(SIDE * SIDE)
    if DECIDING_CELLS >> bit & 1
}
_DENSITIES = {
    "under 10 walls": range(10),
    "10 to 39 walls": range(10, 40),
    "40 or more walls": range(40, 64),
}
_LONGEST_WIN = 13
_MANY_PATHS = (65_535, 10_000_000)

_GOALS = (
    *_RIVALS,
    *_CELL_GOALS.values(),
    *(f"he is caught in second {second}" for second in range(1, SIDE)),
    *(f"answer {answer} with {density}" for density in _DENSITIES for answer in "01"),
    *(f"over {count:,} paths" for count in _MANY_PATHS),
    "a win with a wall on the goal",
    f"a win that takes {_LONGEST_WIN} seconds",
)


def _reached(board: Board) -> Iterator[str]:
    walls = to_bits(board)
    won, paths = players.wins(walls), count_paths(walls)
    if won:
        yield from (goal for goal, rival_wins in _RIVALS.items() if not rival_wins(walls))
    else:
        yield f"he is caught in second {players.seconds_survived(walls) + 1}"
    yield from (goal for cell, goal in _CELL_GOALS.items() if players.wins(walls ^ cell) != won)
    for density, counts in _DENSITIES.items():
        if walls.bit_count() in counts:
            yield f"answer {int(won)} with {density}"
    yield from (f"over {count:,} paths" for count in _MANY_PATHS if paths > count)
    if len(frontiers(walls)) > _LONGEST_WIN:
        yield f"a win that takes {_LONGEST_WIN} seconds"
    if won and walls & GOAL:
        yield "a win with a wall on the goal"


COVERAGE = Coverage(goals=_GOALS, reached=_reached)
