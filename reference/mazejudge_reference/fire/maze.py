"""The input of `fire`."""

from dataclasses import dataclass

from mazejudge import Reader

MAX_SIDE = 1000
IMPOSSIBLE = "IMPOSSIBLE"


@dataclass(frozen=True)
class Maze:
    """Rows of `#` (wall), `.` (floor), `F` (fire) and one `J` (the runner)."""

    rows: tuple[str, ...]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def start(self) -> tuple[int, int]:
        return next((r, row.index("J")) for r, row in enumerate(self.rows) if "J" in row)


def read(reader: Reader) -> Maze:
    height, width = reader.integers(R=(1, MAX_SIDE), C=(1, MAX_SIDE))
    return Maze(reader.grid(height, width, cells="#.JF", exactly_one="J"))


def write(maze: Maze) -> str:
    return "\n".join((f"{maze.height} {maze.width}", *maze.rows, ""))
