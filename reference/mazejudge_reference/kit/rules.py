"""The rules of a maze problem, as values that combine. docs/mazes.md describes each."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from mazejudge import UsageError
from mazejudge_reference.kit.maze import Maze

MOST_COST, MOST_KEYS, MOST_BUDGET, MOST_OFFSETS, LONGEST_MOVE = 60, 10, 60_000, 128, 20

Offset = tuple[int, int, int]
"""Layers up, rows down and columns right."""


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise UsageError(f"maze rules: {cause}")


@dataclass(frozen=True)
class Moves:
    """Moves of one kind. An offset is (rows down, columns right), or has the layers up first."""

    offsets: Sequence[tuple[int, ...]]
    cost: int = 1
    spends: bool = False
    """Each such move takes one from the budget."""

    def __post_init__(self) -> None:
        offsets = tuple((0, *each) if len(each) == 2 else tuple(each) for each in self.offsets)
        object.__setattr__(self, "offsets", offsets)
        _require(all(len(each) == 3 for each in offsets), "an offset has two or three numbers")
        _require(len(offsets) <= MOST_OFFSETS, f"Moves takes at most {MOST_OFFSETS} offsets")
        is_short = all(abs(part) <= LONGEST_MOVE for each in offsets for part in each)
        _require(is_short, f"a move goes at most {LONGEST_MOVE} cells in any direction")
        _require(0 <= self.cost <= MOST_COST, f"a move costs 0 to {MOST_COST}, not {self.cost}")

    def costing(self, cost: int) -> "Moves":
        return replace(self, cost=cost)

    def on_budget(self) -> "Moves":
        return replace(self, spends=True)


STEPS = Moves([(-1, 0), (0, -1), (0, 1), (1, 0)])
DIAGONALS = Moves([(-1, -1), (-1, 1), (1, -1), (1, 1)])
KNIGHT_JUMPS = Moves([(r, c) for r in (-2, -1, 1, 2) for c in (abs(r) - 3, 3 - abs(r))])
WAITING = Moves([(0, 0)])
BETWEEN_LAYERS = Moves([(-1, 0, 0), (1, 0, 0)])


@dataclass(frozen=True)
class Cells:
    """The cells with this character. An input has from `least` to `most` of them."""

    cell: str
    least: int = 1
    most: int | None = None


def one(cell: str) -> Cells:
    return Cells(cell, 1, 1)


@dataclass(frozen=True)
class Corner:
    """A corner of the first layer (row 0) or of the last (row -1). It is always floor."""

    row: int
    column: int

    def index(self, maze: Maze) -> int:
        return self.row % len(maze.rows) * maze.width + self.column % maze.width


TOP_LEFT, TOP_RIGHT = Corner(0, 0), Corner(0, -1)
BOTTOM_LEFT, BOTTOM_RIGHT = Corner(-1, 0), Corner(-1, -1)


@dataclass(frozen=True)
class OffTheEdge:
    """To leave the grid. The move across the edge counts."""


@dataclass(frozen=True)
class EveryCell:
    """To flood the maze: the time is that of the floor cell which can be reached last."""


OFF_THE_EDGE, EVERY_CELL = OffTheEdge(), EveryCell()


@dataclass(frozen=True)
class Spreading:
    """Each moment it takes the open cells beside it. It wins a tie with the walker."""

    cell: str
    name: str = "fire"
    spares: str = ""
    """Cells that it never takes, beside walls and doors."""
    moves: Sequence[Moves] = (STEPS,)


@dataclass(frozen=True)
class Shifting:
    """These cells all move each moment, after the walker, and vanish at the edge."""

    cell: str
    by: tuple[int, int] = (1, 0)
    name: str = "wall"


@dataclass(frozen=True)
class Breaking:
    """Walls can be entered, for one from the budget or at an extra cost."""

    spends: bool = True
    cost: int = 0


@dataclass(frozen=True)
class Keys:
    """A key is kept for good, and opens the door at the same place in `doors`."""

    keys: str
    doors: str


@dataclass(frozen=True, kw_only=True)
class BaseRules:
    """What stated rules and a setter's own have in common."""

    floor: str = "."
    wall: str = "#"
    most_moves: int | None = None
    """A longer route counts as none."""
    answer: Callable[[int], object] = field(default=str, repr=False)
    """What is printed for a route, from its time."""
    no_route: str = "-1"
    unit: str = "move"
    walker: str = "walker"

    @property
    def pieces(self) -> list[Cells]:
        """All that is neither floor nor wall."""
        raise NotImplementedError

    @property
    def corners(self) -> list[Corner]:
        return []

    @property
    def alphabet(self) -> str:
        return self.floor + self.wall + "".join(piece.cell for piece in self.pieces)

    def say(self, time: int | None) -> str:
        is_route = time is not None and (self.most_moves is None or time <= self.most_moves)
        return str(self.answer(time or 0)) if is_route else self.no_route

    def __post_init__(self) -> None:
        for cell in (self.floor, *self.wall[:1], *(piece.cell for piece in self.pieces)):
            is_cell = isinstance(cell, str) and len(cell) == 1 and " " < cell <= "~"
            _require(is_cell, f"a cell is one visible ASCII character, not {cell!r}")
            _require(self.alphabet.count(cell) == 1, f"{cell!r} stands for two kinds of cell")
        _require(len(self.wall) <= 1, f"a wall is one character, not {self.wall!r}")


@dataclass(frozen=True, kw_only=True)
class Rules(BaseRules):
    """The answer is the least time in which a walker gets from a start to the goal."""

    start: Cells | Corner
    goal: Cells | Corner | OffTheEdge | EveryCell
    moves: Sequence[Moves] = (STEPS,)
    hazard: Spreading | Shifting | None = None
    breaking: Breaking | None = None
    keys: Keys | None = None
    costs: Mapping[str, int] = field(default_factory=dict)
    """Open cells that cost this much extra to enter."""
    has_route: bool = False
    """The statement promises a route, so an input without one is invalid."""

    def __post_init__(self) -> None:
        kinds = "one(...), Cells(...) or a corner"
        _require(isinstance(self.start, Cells | Corner), f"start is {kinds}, not {self.start!r}")
        is_goal = isinstance(self.goal, Cells | Corner | OffTheEdge | EveryCell)
        _require(is_goal, f"goal is OFF_THE_EDGE, EVERY_CELL, {kinds}, not {self.goal!r}")
        is_list = isinstance(self.moves, Sequence) and all(isinstance(m, Moves) for m in self.moves)
        _require(is_list and self.moves, "moves is a list, such as [STEPS, DIAGONALS]")
        super().__post_init__()
        extras = [*self.costs.values(), self.breaking.cost if self.breaking else 0]
        _require(all(0 <= n <= MOST_COST for n in extras), f"an extra cost is 0 to {MOST_COST}")
        _require(self.wall or not self.breaking, "there is no wall to break")
        _require(
            not self.keys or len(self.keys.keys) == len(self.keys.doors), "each key has a door"
        )
        _require(not self.keys or len(self.keys.keys) <= MOST_KEYS, f"at most {MOST_KEYS} keys")
        _require(not isinstance(self.hazard, Shifting) or any(self.hazard.by), "`by` must move")

    @property
    def pieces(self) -> list[Cells]:
        others = self.hazard.cell if self.hazard else ""
        keys = self.keys.keys + self.keys.doors if self.keys else ""
        marked = [each for each in (self.start, self.goal) if isinstance(each, Cells)]
        return [
            *marked,
            *(Cells(cell, 0) for cell in (*filter(None, [others]), *keys, *self.costs)),
        ]

    @property
    def corners(self) -> list[Corner]:
        return [each for each in (self.start, self.goal) if isinstance(each, Corner)]

    @property
    def uses_budget(self) -> bool:
        return any(each and each.spends for each in (self.breaking, *self.moves))


@dataclass(frozen=True, kw_only=True)
class OwnRules(BaseRules):
    """A state and moves of the setter's own, for what `Rules` cannot say."""

    things: Sequence[Cells]
    """What the grid holds beside floor and walls."""
    start: Callable[[Maze], Hashable]
    moves: Callable[[Maze, Any], Iterable[tuple[str, Hashable]]]
    """The name of each move that is allowed in a state, and the state that it leads to."""
    wins: Callable[[Maze, Any], bool]
    shows: Callable[[Any], Mapping[str, tuple[int, int] | None]] | None = None
    """Where the things that move are in a state, for drawings."""
    misreadings: Mapping[str, Callable[[Maze, Any], Iterable[tuple[str, Hashable]]]] = field(
        default_factory=dict
    )
    """Faulty versions of `moves`, each under the words that complete "It behaves as if ..."."""

    @property
    def pieces(self) -> list[Cells]:
        return list(self.things)
