"""How a maze is written in an input, and the reader and validator that follow from that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from mazejudge import Reader, UsageError
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.rules import MOST_BUDGET, Cells, Corner, OwnRules, Rules
from mazejudge_reference.kit.simulator import simulate

MOST_CELLS = 25_000_000

Mazes = Maze | tuple[Maze, ...]
"""A whole input. It is a tuple if the layout has `cases`."""
Bounds = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Each size is a fixed number, or a name and its bounds: `height=("N", 1, 1000)`."""

    header: str = ""
    """The names as they stand before the grid. A `/` starts a new line: `"K / W H"`."""
    height: int | tuple[str, int, int]
    width: int | tuple[str, int, int]
    layers: int | tuple[str, int, int] = 1
    budget: int | tuple[str, int, int] = 0
    cases: int | None = None
    """If given, the input starts with the number of mazes, which is at most this."""
    spaced: bool = False
    spelling: Mapping[str, str] = field(default_factory=dict)
    """How a cell of spaced rows is written, if not as its character: `{"#": "-1"}`."""
    walled: bool = False
    """The whole border is wall."""
    needs: str = ""
    """At least one cell is one of these."""

    def __post_init__(self) -> None:
        sizes = [getattr(self, role) for role in _ROLES]
        if not all(isinstance(each, int) or len(each) == 3 for each in sizes):
            raise UsageError('maze layout: a size is a number, or like ("N", 1, 1000)')
        named = sorted(each[0] for each in sizes if not isinstance(each, int))
        if sorted(self.header.replace("/", " ").split()) != named or len({*named}) < len(named):
            raise UsageError(f"maze layout: header must hold each of these once: {' '.join(named)}")
        for role in _ROLES:
            low, high = self.bounds(role)
            least = {"budget": 0, "layers": 1}.get(role, 3 if self.walled else 1)
            if not least <= low <= high:
                raise UsageError(
                    f"maze layout: the bounds of {role} must rise from {least} or more"
                )
        if self.most_cells > MOST_CELLS or self.bounds("budget")[1] > MOST_BUDGET:
            limits = f"{MOST_CELLS:,} cells and a budget of {MOST_BUDGET:,}"
            raise UsageError(f"maze layout: a maze has at most {limits}")
        if self.spelling and not self.spaced:
            raise UsageError("maze layout: `spelling` needs spaced=True")
        if any(cell in token for cell in self.spelling for token in self.spelling.values()):
            raise UsageError("maze layout: a cell that has a `spelling` cannot be a part of one")

    def bounds(self, role: str) -> Bounds:
        size = getattr(self, role)
        return (size, size) if isinstance(size, int) else size[1:]

    @property
    def most_cells(self) -> int:
        return self.bounds("height")[1] * self.bounds("width")[1] * self.bounds("layers")[1]

    @property
    def roles(self) -> dict[str, str]:
        """What each name of the header stands for."""
        sizes = {role: getattr(self, role) for role in _ROLES}
        return {size[0]: role for role, size in sizes.items() if not isinstance(size, int)}

    def fits(self, maze: Maze) -> bool:
        return all(self.bounds(r)[0] <= getattr(maze, r) <= self.bounds(r)[1] for r in _ROLES)

    def write(self, value: Mazes) -> str:
        lines = [str(len(value))] if isinstance(value, tuple) else []
        for maze in mazes_in(value):
            for names in filter(None, map(str.split, self.header.split("/"))):
                lines.append(" ".join(str(getattr(maze, self.roles[name])) for name in names))
            grid = "\n".join(map(" ".join, maze.rows) if self.spaced else maze.rows)
            for cell, token in self.spelling.items():
                grid = grid.replace(cell, token)
            lines.append(grid)
        return "\n".join(lines) + "\n"


_ROLES = ("height", "width", "layers", "budget")


def mazes_in(value: Mazes) -> tuple[Maze, ...]:
    return value if isinstance(value, tuple) else (value,)


@dataclass(frozen=True, kw_only=True)
class MazeReader:
    """A problem's `read`. It is plain data, so that an export can write it out as its `repr`."""

    layout: Layout
    floor: str
    wall: str
    pieces: Sequence[Cells]
    corners: Sequence[Corner]
    promised_route: Rules | None
    quick_time: Callable[[Maze], int | None] | None = field(default=None, repr=False, compare=False)
    """The compiled search. An exported validator has none, and asks the simulator."""

    @classmethod
    def of(cls, layout: Layout, rules: Rules | OwnRules) -> "MazeReader":
        promises = isinstance(rules, Rules) and rules.has_route
        return cls(
            layout=layout,
            floor=rules.floor,
            wall=rules.wall,
            pieces=rules.pieces,
            corners=rules.corners,
            promised_route=rules if isinstance(rules, Rules) and promises else None,
        )

    def __call__(self, reader: Reader) -> Mazes:
        if self.layout.cases is None:
            return self._read_maze(reader)
        (count,) = reader.integers(T=(1, self.layout.cases))
        return tuple([self._read_maze(reader) for _ in range(count)])

    def fault(self, maze: Maze) -> tuple[str, int] | None:
        """A broken promise about the cells, and the index of the cell to point at."""
        wall = self.wall
        cells = maze.cells if self.pieces or self.layout.needs else ""
        for corner in self.corners:
            if maze.rows[corner.row][corner.column] != self.floor:
                return f"expected {self._shown(self.floor)} in this corner", corner.index(maze)
        for piece in self.pieces:
            if piece.least or piece.most is not None:
                count, name = cells.count(piece.cell), self._shown(piece.cell)
                if count < piece.least:
                    return f"expected at least {piece.least} of {name}, found {count}", 0
                if piece.most is not None and count > piece.most:
                    return f"expected at most {piece.most} of {name}", cells.rindex(piece.cell)
        if self.layout.needs and not any(cell in cells for cell in self.layout.needs):
            return f"expected at least one {' or '.join(map(self._shown, self.layout.needs))}", 0
        for r, row in enumerate(maze.rows if self.layout.walled else ()):
            is_end = r % maze.height in (0, maze.height - 1)
            for c in range(maze.width) if is_end else (0, maze.width - 1):
                if row[c] != wall:
                    return f"expected {self._shown(wall)} all round the border", r * maze.width + c
        return None

    def _read_maze(self, reader: Reader) -> Maze:
        layout, roles = self.layout, self.layout.roles
        sizes = {role: layout.bounds(role)[0] for role in _ROLES}
        for names in filter(None, map(str.split, layout.header.split("/"))):
            numbers = reader.integers(**{name: layout.bounds(roles[name]) for name in names})
            sizes |= {roles[name]: number for name, number in zip(names, numbers, strict=True)}
        rows = reader.grid(
            sizes["layers"] * sizes["height"],
            sizes["width"],
            cells=self.floor + self.wall + "".join(piece.cell for piece in self.pieces),
            exactly_one="".join(p.cell for p in self.pieces if (p.least, p.most) == (1, 1)),
            spaced=layout.spaced,
            spelling=layout.spelling,
        )
        maze = Maze(rows, sizes["layers"], sizes["budget"])
        if fault := self.fault(maze):
            row, column = divmod(fault[1], maze.width)
            before = layout.write(Maze((rows[row][:column] + self.floor,))) if layout.spaced else ""
            column = before.splitlines()[-1].rfind(" ") + 1 if before else column
            reader.fail(fault[0], lines_back=len(rows) - 1 - row, column=column + 1)
        if (rules := self.promised_route) and (self.quick_time or partial(simulate, rules))(
            maze
        ) is None:
            reader.fail("expected a route to the goal in the maze that ends here, found none")
        return maze

    def _shown(self, cell: str) -> str:
        return repr(self.layout.spelling.get(cell, cell))
